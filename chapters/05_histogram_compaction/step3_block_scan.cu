// Step 3: one block drops the empty bins.
// A bin's place in the output is the number of non-empty bins before it. A scan of the flags tells
// every thread its place at once.
#include "steps.hpp"
#include "support/limit.hpp"

constexpr unsigned block_size = max_bins_of_one_block;

// The sum of the values of the threads up to and including this one. After the round at `distance`,
// each slot holds the sum of the 2 * distance values that end there.
__device__ unsigned block_inclusive_scan(unsigned value) {
  __shared__ unsigned sums[block_size];
  // TODO: scan in rounds, doubling the distance each time.
  return value;
}

__global__ void drop_empty_bins(const unsigned* counts, unsigned bins, unsigned* kept_bins,
                                unsigned* kept_counts, unsigned* kept) {
  const unsigned bin = threadIdx.x;
  const unsigned count = bin < bins ? counts[bin] : 0;
  // TODO: if this bin is not empty, write it and its count to their place.
  // TODO: write the number of non-empty bins.
}

void drop_empty_one_block(const unsigned* counts, size_t bins, unsigned* kept_bins,
                          unsigned* kept_counts, unsigned* kept, Scratch) {
  refuse_above(max_bins_of_one_block, bins, "bins");
  drop_empty_bins<<<1, block_size>>>(counts, bins, kept_bins, kept_counts, kept);
}
