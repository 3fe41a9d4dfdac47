// A copy reads and writes the same bytes as a transpose or a filter, in the order that suits
// memory.
#include <cuda_runtime.h>

#include "steps.hpp"

void copy_cuda(const float* matrix, size_t rows, size_t columns, float* copy) {
  cudaMemcpyAsync(copy, matrix, rows * columns * sizeof(float), cudaMemcpyDeviceToDevice);
}
