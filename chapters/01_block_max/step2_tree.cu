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

  // TODO: fill the tile, one value per thread. The last block may reach past the array's end.

  // TODO: combine slots 1 apart, then 2 apart, then 4 apart, until tile[0] holds the maximum.

  // TODO: store it in this block's element of block_maxima.
}

// No barrier spans blocks, but a launch starts only when the one before it has ended.
void max_tree(const float* values, size_t count, float* maximum, Scratch scratch) {
  // TODO: while the values need more than one block, reduce them to their blocks' maxima.
  // scratch.take<float>(n) gives you an array of n floats in device memory.

  max_per_block<<<1, block_size>>>(values, count, maximum);
}
