// Step 3: sequential addressing.
// Step 2 left gaps between the working threads. Here they stay side by side, so whole
// warps retire together and neighbouring lanes touch neighbouring banks.
#include <cmath>

#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;

__global__ void max_per_block(const float* values, size_t count, float* block_maxima) {
  __shared__ float tile[block_size];
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;

  // Pad with -infinity: 0 would beat every negative. fmaxf also turns a NaN into padding.
  tile[threadIdx.x] = index < count ? fmaxf(values[index], -INFINITY) : -INFINITY;
  __syncthreads();  // the tile is full before anyone reads a neighbour's slot

  // TODO: reduce the tile into tile[0]. At every level, the threads at work are the first ones of
  // the block, and neighbouring threads touch neighbouring slots.

  if (threadIdx.x == 0) block_maxima[blockIdx.x] = tile[0];
}

void max_sequential(const float* values, size_t count, float* maximum, Scratch scratch) {
  while (count > block_size) {
    const size_t blocks = ceil_div(count, block_size);
    float* block_maxima = scratch.take<float>(blocks);
    max_per_block<<<blocks, block_size>>>(values, count, block_maxima);
    values = block_maxima;
    count = blocks;
  }
  max_per_block<<<1, block_size>>>(values, count, maximum);
}
