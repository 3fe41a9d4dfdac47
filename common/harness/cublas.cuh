// What the benchmarks' peers need to call cuBLAS. Their JSON files say
// "needs_header": "cublas_v2.h", so that a Toolkit without cuBLAS leaves them out.
#pragma once

#include <cublas_v2.h>

#include <stdexcept>

inline void check_cublas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

// Making a handle takes milliseconds, so the first call makes one for all. It is not timed.
inline cublasHandle_t cublas_handle() {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr) check_cublas(cublasCreate(&handle));
  return handle;
}
