// The older ticket: fences around an atomicInc that wraps to 0. One thread finishes.
#include <cmath>

#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

__device__ unsigned finished = 0;

__global__ void whole_max(const float* in, size_t count, volatile float* partial, float* out) {
  float best = -INFINITY;
  for (size_t at = blockIdx.x * blockDim.x + threadIdx.x; at < count;
       at += gridDim.x * blockDim.x) {
    best = fmaxf(best, in[at]);
  }
  best = block_reduce(best, Max{}, -INFINITY);
  if (threadIdx.x != 0) return;

  partial[blockIdx.x] = best;
  __threadfence();
  if (atomicInc(&finished, gridDim.x - 1) != gridDim.x - 1) return;
  __threadfence();
  for (unsigned block = 0; block < gridDim.x; ++block) best = fmaxf(best, partial[block]);
  *out = best;
}

void max_one_launch(const float* values, size_t count, float* maximum, Scratch scratch) {
  whole_max<<<12, 96>>>(values, count, scratch.take<float>(12), maximum);
}
