// Step 9: one warp finds the maximum, with no shared memory.
#include <cmath>

#include "steps.hpp"

__global__ void max_of_warp(const float* values, size_t count, float* maximum) {
  float best = -INFINITY;
  for (size_t index = threadIdx.x; index < count; index += 32) best = fmaxf(best, values[index]);
  // TODO: gather the largest `best` of the warp in lane 0.
  if (threadIdx.x == 0) *maximum = best;
}

void max_one_warp(const float* values, size_t count, float* maximum, Scratch) {
  max_of_warp<<<1, 32>>>(values, count, maximum);
}
