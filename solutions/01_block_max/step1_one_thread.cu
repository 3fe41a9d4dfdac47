// Step 1: one thread and a loop.
// The CPU's answer, moved to the GPU as it is. It is right, and it leaves the rest of the GPU idle.
#include <cmath>

#include "steps.hpp"

__global__ void max_of_all(const float* values, size_t count, float* maximum) {
  float largest = -INFINITY;  // 0 would beat every negative
  for (size_t index = 0; index < count; ++index) largest = fmaxf(largest, values[index]);
  *maximum = largest;
}

void max_one_thread(const float* values, size_t count, float* maximum, Scratch) {
  max_of_all<<<1, 1>>>(values, count, maximum);
}
