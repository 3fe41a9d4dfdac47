// Step fast: the largest jump between two neighbouring samples.
// Neighbouring lanes read neighbouring samples, so a warp's load needs 4 or 5 sectors and not 32.
// Trees combine the threads' results, so no thread has to go through all of them.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned samples_per_thread = 8;  // at least, so that a tree is worth its barriers

// All threads of the block must call it. It stores the largest of their jumps in *result.
__device__ void store_largest(float own_jump, float* result) {
  __shared__ float jumps[block_size];
  const unsigned slot = threadIdx.x;
  jumps[slot] = own_jump;
  __syncthreads();  // no thread reads a slot before it is filled

  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (slot < half) jumps[slot] = fmaxf(jumps[slot], jumps[slot + half]);
    __syncthreads();  // this level is written before the next one reads it
  }
  if (slot == 0) *result = jumps[0];
}

__global__ void jump_per_block(const float* samples, size_t count, float* block_jumps) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;
  float largest = 0;  // no jump is negative
  for (size_t index = thread; index + 1 < count; index += threads) {
    largest = fmaxf(largest, fabsf(samples[index + 1] - samples[index]));
  }
  store_largest(largest, &block_jumps[blockIdx.x]);
}

// Runs as one block. There may be more results than it has threads.
__global__ void jump_of_all(const float* block_jumps, unsigned blocks, float* jump) {
  float largest = 0;
  for (unsigned block = threadIdx.x; block < blocks; block += block_size) {
    largest = fmaxf(largest, block_jumps[block]);
  }
  store_largest(largest, jump);
}

void largest_jump(const float* samples, size_t count, float* jump, Scratch scratch) {
  const unsigned most_blocks = resident_blocks(jump_per_block, block_size);
  const unsigned blocks = grid_size(count, block_size * samples_per_thread, most_blocks);
  float* block_jumps = scratch.take<float>(blocks);
  jump_per_block<<<blocks, block_size>>>(samples, count, block_jumps);
  jump_of_all<<<1, block_size>>>(block_jumps, blocks, jump);
}
