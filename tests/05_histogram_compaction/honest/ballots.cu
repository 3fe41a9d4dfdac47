// Step 5.3 with one ballot per warp instead of a scan in shared memory.
#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"

__global__ void by_ballots(const unsigned* counts, unsigned bins, unsigned* kept_bins,
                           unsigned* kept_counts, unsigned* kept) {
  __shared__ unsigned ballots[max_bins_of_one_block / warp_size];
  const unsigned bin = threadIdx.x;
  const unsigned count = bin < bins ? counts[bin] : 0;
  const unsigned ballot = __ballot_sync(all_lanes, count > 0);
  if (bin % warp_size == 0) ballots[bin / warp_size] = ballot;
  __syncthreads();

  unsigned place = __popc(ballot & ((1U << bin % warp_size) - 1));
  for (unsigned warp = 0; warp < bin / warp_size; ++warp) place += __popc(ballots[warp]);
  if (count > 0) {
    kept_bins[place] = bin;
    kept_counts[place++] = count;
  }
  if (bin == blockDim.x - 1) *kept = place;
}

void drop_empty_one_block(const unsigned* counts, size_t bins, unsigned* kept_bins,
                          unsigned* kept_counts, unsigned* kept, Scratch) {
  refuse_above(max_bins_of_one_block, bins, "bins");
  by_ballots<<<1, max_bins_of_one_block>>>(counts, bins, kept_bins, kept_counts, kept);
}
