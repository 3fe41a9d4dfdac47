// Step 1: one thread and a loop.
// The CPU's answer, moved to the GPU as it is. It is right, and it leaves the rest of the GPU idle.
#include <cmath>

#include "steps.hpp"

__global__ void max_of_all(const float* values, size_t count, float* maximum) {
  // TODO: store the largest of the `count` values in *maximum.
  // Skip NaNs. The maximum of no values is -INFINITY.
}

void max_one_thread(const float* values, size_t count, float* maximum, Scratch) {
  // TODO: launch max_of_all with one block of one thread.
}
