// Step 4: a grid-stride loop with 16-byte loads.
// Step 3 paid for a whole tree per 256 values. Here the grid is only as large as the GPU, each
// thread first reduces its share of the array in a register, and the tree runs once per block.
#include <cmath>

#include "steps.hpp"
#include "support/alignment.cuh"
#include "support/grid.cuh"

constexpr unsigned block_size = 512;
constexpr unsigned floats_per_vector = 4;

__device__ float max_of_vector(float4 vector) {
  return fmaxf(fmaxf(vector.x, vector.y), fmaxf(vector.z, vector.w));
}

// The largest value in this thread's share of the array.
__device__ float max_of_share(const float* values, size_t count) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;

  float largest = -INFINITY;
  // TODO: read the array as float4 vectors, dealt out to the threads like cards.
  // A float4 must start on a 16-byte boundary. unaligned_head(values, count) says how many floats
  // lie before the first one.

  // TODO: include the floats before the first vector and after the last.
  return largest;
}

__global__ void max_per_block(const float* values, size_t count, float* block_maxima) {
  __shared__ float tile[block_size];
  tile[threadIdx.x] = max_of_share(values, count);
  __syncthreads();  // the tile is full before anyone reads a neighbour's slot

  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) tile[threadIdx.x] = fmaxf(tile[threadIdx.x], tile[threadIdx.x + half]);
    __syncthreads();  // this level is written before the next one reads it
  }
  if (threadIdx.x == 0) block_maxima[blockIdx.x] = tile[0];
}

void max_grid_stride(const float* values, size_t count, float* maximum, Scratch scratch) {
  const unsigned blocks =
      grid_size(count, block_size * floats_per_vector, resident_blocks(max_per_block, block_size));
  if (blocks == 1) {  // on a short array, a second launch would take as long as the first
    max_per_block<<<1, block_size>>>(values, count, maximum);
    return;
  }
  float* block_maxima = scratch.take<float>(blocks);
  max_per_block<<<blocks, block_size>>>(values, count, block_maxima);
  max_per_block<<<1, block_size>>>(block_maxima, blocks, maximum);
}
