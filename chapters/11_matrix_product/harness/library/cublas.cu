// cuBLAS stores matrices column by column, so it sees each of ours transposed. The transpose of
// A * B is the transpose of B times the transpose of A, so we pass B first, and nothing is moved.
#include <algorithm>

#include "harness/cublas.cuh"
#include "steps.hpp"

// CUBLAS_COMPUTE_32F sums in float, and does not round floats to TF32.
static void gemm(cudaDataType type, const void* a, const void* b, float* c, int rows, int depth,
                 int columns) {
  if (rows == 0 || columns == 0) return;
  const float one = 1;
  const float zero = 0;
  check_cublas(cublasGemmEx(cublas_handle(), CUBLAS_OP_N, CUBLAS_OP_N, columns, rows, depth, &one,
                            b, type, columns, a, type, std::max(depth, 1), &zero, c, CUDA_R_32F,
                            columns, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

void product_cublas(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                    unsigned columns, Scratch) {
  gemm(CUDA_R_32F, a, b, c, rows, depth, columns);
}

void half_product_cublas(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                         unsigned columns, Scratch) {
  gemm(CUDA_R_16F, a, b, c, rows, depth, columns);
}
