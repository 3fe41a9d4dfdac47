// Step 2: a tree per block.
// Step 1 used one thread. Here each block reduces 256 values to one, pair by pair, in shared
// memory. The blocks' maxima are the input of the next phase, until one block is enough.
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

  for (unsigned gap = 1; gap < block_size; gap *= 2) {
    if (threadIdx.x % (2 * gap) == 0) {
      tile[threadIdx.x] = fmaxf(tile[threadIdx.x], tile[threadIdx.x + gap]);
    }
    __syncthreads();  // this level is written before the next one reads it
  }
  if (threadIdx.x == 0) block_maxima[blockIdx.x] = tile[0];
}

// No barrier spans blocks, but a launch starts only when the one before it has ended.
void max_tree(const float* values, size_t count, float* maximum, Scratch scratch) {
  while (count > block_size) {
    const size_t blocks = ceil_div(count, block_size);
    float* block_maxima = scratch.take<float>(blocks);
    max_per_block<<<blocks, block_size>>>(values, count, block_maxima);
    values = block_maxima;
    count = blocks;
  }
  max_per_block<<<1, block_size>>>(values, count, maximum);
}
