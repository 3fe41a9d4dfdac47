// Step 6: back from sparse to dense.
// Compaction had to work out where each element goes. Here every element carries its address, and
// no two share one, so there is no scan and no atomic.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;

__global__ void scatter_counts(const unsigned* kept_bins, const unsigned* kept_counts, size_t kept,
                               unsigned* counts) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < kept) counts[kept_bins[index]] = kept_counts[index];
}

void scatter_to_dense(const unsigned* kept_bins, const unsigned* kept_counts, size_t kept,
                      size_t bins, unsigned* counts, Scratch) {
  cudaMemsetAsync(counts, 0, bins * sizeof(unsigned));  // no thread visits an empty bin
  if (kept == 0) return;                                // a launch of no blocks is an error
  scatter_counts<<<ceil_div(kept, block_size), block_size>>>(kept_bins, kept_counts, kept, counts);
}
