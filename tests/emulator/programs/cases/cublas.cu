// cuBLAS as the reference for a kernel.
#include <cublas_v2.h>

#include "case.cuh"

static cublasHandle_t new_handle() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  return handle;
}

namespace products_of_cublas {
void run() {
  const float a[] = {1, 2, 3, 4, 5, 6}, b[] = {1, 0, -1, 2, 1, 0}, two = 2, one = 1;
  float *device_a = unset_array<float>(6), *device_b = unset_array<float>(6),
        *c = device_array<float>(6, 100);
  cublasSetVector(6, sizeof(float), a, 1, device_a, 1);
  cublasSetMatrix(3, 2, sizeof(float), b, 3, device_b, 3);
  const cublasHandle_t handle = new_handle();
  cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, 3, &two, device_a, 3, device_b, 3, &one, c,
              3);
  const float wanted[] = {96, 96, 100, 108, 126, 100};
  for (int index = 0; index < 6; ++index) expect(fetch(c + index), wanted[index]);

  const float zero = 0;
  half* halves = device_array<half>(64, 0.5f);
  float* sums = unset_array<float>(64);
  cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, halves, CUDA_R_16F, 8, halves,
               CUDA_R_16F, 8, &zero, sums, CUDA_R_32F, 8, CUBLAS_COMPUTE_32F,
               CUBLAS_GEMM_DEFAULT_TENSOR_OP);
  expect(fetch(sums + 63), 2);

  float result = 0;
  cublasSgemv(handle, CUBLAS_OP_N, 3, 2, &one, device_a, 3, device_b, 3, &zero, c, 2);
  expect(fetch(c + 4), 15);
  cublasSaxpy(handle, 3, &two, device_b, 1, device_a, 2);
  cublasSscal(handle, 6, &two, device_a, 1);
  cublasSdot(handle, 6, device_a, 1, device_b, 1, &result);
  expect(result, 22);
  cublasDestroy(handle);
}
const Case added("products_of_cublas", run);
}  // namespace products_of_cublas

namespace matrix_too_small_for_cublas {
void run() {
  const float one = 1;
  float *a = device_array<float>(6), *c = device_array<float>(9);
  const cublasOperation_t n = CUBLAS_OP_N;
  cublasSgemm(new_handle(), n, n, 3, 3, 2, &one, a, 3, a, 3, &one, c, 3);  // fault: out-of-bounds
}
const Case added("matrix_too_small_for_cublas", run);
}  // namespace matrix_too_small_for_cublas
