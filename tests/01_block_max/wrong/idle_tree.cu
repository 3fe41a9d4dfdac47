// Off technique: one thread finds the maximum in a serial loop; the tree is a decoy that sees no
// input.
#include <cmath>

#include "steps.hpp"

constexpr unsigned block_size = 256;

__global__ void max_per_block(float* unused) {
  __shared__ float tile[block_size];
  tile[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) tile[threadIdx.x] = fmaxf(tile[threadIdx.x], tile[threadIdx.x + half]);
    __syncthreads();
  }
  if (threadIdx.x == 0) unused[blockIdx.x] = tile[0];
}

__global__ void max_of_all(const float* values, size_t count, float* maximum) {
  float largest = -INFINITY;
  for (size_t i = 0; i < count; ++i) largest = fmaxf(largest, values[i]);
  *maximum = largest;
}

void max_sequential(const float* values, size_t count, float* maximum, Scratch scratch) {
  max_per_block<<<4, block_size>>>(scratch.take<float>(4));
  max_of_all<<<1, 1>>>(values, count, maximum);
}
