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
  if (count == 0) return;  // a launch of no blocks is an error

  const size_t bytes = count * sizeof(float);
  float* device_left = nullptr;
  float* device_right = nullptr;
  float* device_sums = nullptr;
  try {
    check(cudaMalloc(&device_left, bytes));
    check(cudaMalloc(&device_right, bytes));
    check(cudaMalloc(&device_sums, bytes));
    check(cudaMemcpy(device_left, left, bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(device_right, right, bytes, cudaMemcpyHostToDevice));

    const size_t blocks = (count + block_size - 1) / block_size;
    add_elements<<<blocks, block_size>>>(device_left, device_right, count, device_sums);
    check(cudaGetLastError());  // no other call reports a launch that could not start

    // This copy waits for the kernel, and reports a fault that happened while it ran.
    check(cudaMemcpy(sums, device_sums, bytes, cudaMemcpyDeviceToHost));
  } catch (const CudaFailure& failure) {
    *status = failure.status;
  }

  // Freeing a null pointer does nothing, so this is right however far we came.
  for (float* array : {device_left, device_right, device_sums}) {
    const cudaError_t freed = cudaFree(array);
    if (*status == cudaSuccess) *status = freed;
  }
}
