// A value per thread, two tiles, and as many phases as it takes.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;

__global__ void keep_two(const float* values, size_t count, float* kept) {
  __shared__ float gold[block_size];
  __shared__ float silver[block_size];
  const unsigned own = threadIdx.x;
  const size_t index = size_t{blockIdx.x} * block_size + own;
  gold[own] = index < count ? fmaxf(values[index], -INFINITY) : -INFINITY;
  silver[own] = -INFINITY;
  for (unsigned gap = 1; gap < block_size; gap *= 2) {
    __syncthreads();
    if (own % (2 * gap) != 0) continue;
    silver[own] = fmaxf(fminf(gold[own], gold[own + gap]), fmaxf(silver[own], silver[own + gap]));
    gold[own] = fmaxf(gold[own], gold[own + gap]);
  }
  if (own != 0) return;
  kept[2 * blockIdx.x] = gold[0];
  kept[2 * blockIdx.x + 1] = silver[0];
}

void two_largest(const float* values, size_t count, float* top, Scratch scratch) {
  while (count > block_size) {
    const size_t blocks = ceil_div(count, block_size);
    float* kept = scratch.take<float>(2 * blocks);
    keep_two<<<blocks, block_size>>>(values, count, kept);
    values = kept;
    count = 2 * blocks;
  }
  keep_two<<<1, block_size>>>(values, count, top);
}
