// Step own: the two largest values.
// The tree of step 3 carries a pair in each slot. The two largest of the whole array are among the
// two largest of the blocks, so the same kernel can finish the job.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned values_per_thread = 8;  // at least, so that a tree is worth its barriers

struct TopTwo {
  float first;
  float second;
};

// A NaN fails both comparisons, so it is skipped.
__device__ TopTwo with_value(TopTwo top, float value) {
  if (value > top.first) return {value, top.first};
  if (value > top.second) return {top.first, value};
  return top;
}

__device__ TopTwo merged(TopTwo left, TopTwo right) {
  return with_value(with_value(left, right.first), right.second);
}

__device__ TopTwo top_of_share(const float* values, size_t count) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;
  TopTwo top = {-INFINITY, -INFINITY};
  for (size_t index = thread; index < count; index += threads) top = with_value(top, values[index]);
  return top;
}

// Block b writes its two largest values to finalists[2 * b] and finalists[2 * b + 1].
__global__ void top_per_block(const float* values, size_t count, float* finalists) {
  __shared__ TopTwo tops[block_size];
  const unsigned slot = threadIdx.x;
  tops[slot] = top_of_share(values, count);
  __syncthreads();  // no thread reads a slot before it is filled

  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (slot < half) tops[slot] = merged(tops[slot], tops[slot + half]);
    __syncthreads();  // this level is written before the next one reads it
  }
  if (slot == 0) {
    finalists[2 * blockIdx.x] = tops[0].first;
    finalists[2 * blockIdx.x + 1] = tops[0].second;
  }
}

void two_largest(const float* values, size_t count, float* top, Scratch scratch) {
  const unsigned most_blocks = resident_blocks(top_per_block, block_size);
  const unsigned blocks = grid_size(count, block_size * values_per_thread, most_blocks);
  float* finalists = scratch.take<float>(2 * blocks);
  top_per_block<<<blocks, block_size>>>(values, count, finalists);
  top_per_block<<<1, block_size>>>(finalists, 2 * blocks, top);
}
