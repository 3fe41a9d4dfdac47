// Step 2: allocate, copy, check and free.
// In step 1 the arrays were on the device already. Here they begin and end in the host's memory.
#include <initializer_list>

#include "steps.hpp"

__global__ void add_elements(const float* left, const float* right, size_t count, float* sums) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) sums[index] = left[index] + right[index];
}

struct CudaFailure {
  cudaError_t status;
};

// Wrap a CUDA call in this, so that nothing more is tried after a call has failed.
void check(cudaError_t status) {
  if (status != cudaSuccess) throw CudaFailure{status};
}

void add_host_vectors(const float* left, const float* right, size_t count, unsigned block_size,
                      float* sums, cudaError_t* status) {
  *status = cudaSuccess;

  // TODO: declare a null pointer for each of the three arrays on the device.
  try {
    // TODO: allocate the arrays, and copy the two inputs to the device.

    // TODO: launch add_elements in blocks of `block_size`, and check that the launch started.

    // TODO: copy the sums to the host.
  } catch (const CudaFailure& failure) {
    *status = failure.status;
  }

  // TODO: free the arrays, whether or not there was an error.
}
