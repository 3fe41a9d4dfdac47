// Step 1: add two vectors.
// A CPU would loop over the elements. Here each element gets a thread of its own.
#include "steps.hpp"

__global__ void add_elements(const float* left, const float* right, size_t count, float* sums) {
  // TODO: find this thread's element. If the arrays have that element, store its sum.
}

void add_vectors(const float* left, const float* right, size_t count, float* sums) {
  // TODO: launch add_elements with a thread for each element. `count` may be 0.
}
