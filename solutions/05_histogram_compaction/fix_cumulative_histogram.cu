// A cumulative histogram: for each level of brightness, how many pixels are at most that bright?
// The first kernel counts the pixels of each level, and the second scans those counts.
#include "exercises.hpp"
#include "support/block_scan.cuh"
#include "support/grid_stride.cuh"

constexpr unsigned block_size = 256;
static_assert(pixel_levels % block_size == 0, "every round of the scan takes a whole block");

__global__ void count_levels(const uint16_t* pixels, size_t count, unsigned* per_level) {
  __shared__ unsigned in_block[pixel_levels];
  for (unsigned level = threadIdx.x; level < pixel_levels; level += block_size) in_block[level] = 0;
  __syncthreads();  // all counters are zero before anyone adds to one

  for_each_grid_stride(pixels, count,
                       [&](unsigned level, size_t) { atomicAdd(&in_block[level], 1U); });
  __syncthreads();  // all pixels are counted before the counters are handed in

  for (unsigned level = threadIdx.x; level < pixel_levels; level += block_size) {
    atomicAdd(&per_level[level], in_block[level]);
  }
}

// Runs as one block, which takes block_size levels in each round.
__global__ void accumulate_levels(const unsigned* per_level, unsigned* at_most) {
  unsigned darker_pixels = 0;
  for (unsigned level = threadIdx.x; level < pixel_levels; level += block_size) {
    const unsigned of_level = per_level[level];
    const BlockScan<unsigned> in_round = block_exclusive_scan(of_level);
    at_most[level] = darker_pixels + in_round.before + of_level;
    darker_pixels += in_round.total;
    __syncthreads();  // everyone is out of this scan before the next reuses its shared memory
  }
}

void cumulative_histogram(const uint16_t* pixels, size_t count, unsigned* at_most,
                          Scratch scratch) {
  unsigned* per_level = scratch.take<unsigned>(pixel_levels);
  cudaMemsetAsync(per_level, 0, pixel_levels * sizeof(unsigned));
  const unsigned blocks = grid_size(count, elements_per_round<uint16_t>(block_size),
                                    resident_blocks(count_levels, block_size));
  count_levels<<<blocks, block_size>>>(pixels, count, per_level);
  accumulate_levels<<<1, block_size>>>(per_level, at_most);
}
