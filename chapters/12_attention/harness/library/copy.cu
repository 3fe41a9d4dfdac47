// Softmax and layer normalisation read a matrix and write one, so neither can be faster than this.
#include "steps.hpp"

void copy_matrix(const float* matrix, size_t count, float* copy) {
  cudaMemcpyAsync(copy, matrix, count * sizeof(float), cudaMemcpyDeviceToDevice);
}
