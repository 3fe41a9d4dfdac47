// Step 1: add two vectors.
// A CPU would loop over the elements. Here each element gets a thread of its own.
#include "steps.hpp"

__global__ void add_elements(const float* left, const float* right, size_t count, float* sums) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) sums[index] = left[index] + right[index];  // the last block may be partly idle
}

void add_vectors(const float* left, const float* right, size_t count, float* sums) {
  if (count == 0) return;  // a launch of no blocks is an error
  constexpr unsigned threads_per_block = 256;
  const size_t blocks = (count + threads_per_block - 1) / threads_per_block;  // rounded up
  add_elements<<<blocks, threads_per_block>>>(left, right, count, sums);
}
