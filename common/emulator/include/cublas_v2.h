// The products of cuBLAS, which tutorials compare their kernels with. They run on the host,
// in their stream's order, with sums in double.
#pragma once

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "emu/dense_product.h"
#include "library_types.h"

#define CUBLAS_API_H_

enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16
};

enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasGemmAlgo_t {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
};
enum cublasMath_t {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
};

enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
};

struct cublasContext {
  cudaStream_t stream;
};
using cublasHandle_t = cublasContext*;

namespace emu {

inline Element element_of(cudaDataType type) {
  switch (type) {
    case CUDA_R_16F: return Element::f16;
    case CUDA_R_16BF: return Element::bf16;
    case CUDA_R_32F: return Element::f32;
    case CUDA_R_64F: return Element::f64;
    case CUDA_R_8I: return Element::s8;
    case CUDA_R_32I: return Element::s32;
    default: refuse("cuBLAS on complex or unsigned numbers");
  }
}

// That of alpha and beta.
inline Element element_of(cublasComputeType_t type) {
  return type < CUBLAS_COMPUTE_32F                                         ? Element::f16
         : type < CUBLAS_COMPUTE_64F || type > CUBLAS_COMPUTE_32I_PEDANTIC ? Element::f32
         : type < CUBLAS_COMPUTE_32I                                       ? Element::f64
                                                                           : Element::s32;
}

inline cublasStatus_t cublas_status(cudaError_t error) {
  return error == cudaSuccess             ? CUBLAS_STATUS_SUCCESS
         : error == cudaErrorInvalidValue ? CUBLAS_STATUS_INVALID_VALUE
                                          : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace emu

inline namespace emu_device {

inline cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  *handle = new cublasContext{};
  return CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  delete handle;
  return emu::cublas_status(cudaDeviceSynchronize());
}
inline cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  handle->stream = stream;
  return CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t) {
  return CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSetPointerMode(cublasHandle_t, cublasPointerMode_t) {
  return CUBLAS_STATUS_SUCCESS;
}

inline const char* cublasGetStatusName(cublasStatus_t status) {
  return status == CUBLAS_STATUS_SUCCESS           ? "CUBLAS_STATUS_SUCCESS"
         : status == CUBLAS_STATUS_NOT_INITIALIZED ? "CUBLAS_STATUS_NOT_INITIALIZED"
         : status == CUBLAS_STATUS_INVALID_VALUE   ? "CUBLAS_STATUS_INVALID_VALUE"
                                                   : "CUBLAS_STATUS_EXECUTION_FAILED";
}
inline const char* cublasGetStatusString(cublasStatus_t status) {
  return cublasGetStatusName(status);
}

inline cublasStatus_t cublasSetMatrix(size_t rows, size_t columns, size_t size, const void* from,
                                      size_t from_stride, void* to, size_t to_stride) {
  return emu::cublas_status(cudaMemcpy2D(to, to_stride * size, from, from_stride * size,
                                         rows * size, columns, cudaMemcpyHostToDevice));
}
inline cublasStatus_t cublasGetMatrix(size_t rows, size_t columns, size_t size, const void* from,
                                      size_t from_stride, void* to, size_t to_stride) {
  return emu::cublas_status(cudaMemcpy2D(to, to_stride * size, from, from_stride * size,
                                         rows * size, columns, cudaMemcpyDeviceToHost));
}
inline cublasStatus_t cublasSetVector(size_t count, size_t size, const void* from, size_t from_step,
                                      void* to, size_t to_step) {
  return cublasSetMatrix(1, count, size, from, from_step, to, to_step);
}
inline cublasStatus_t cublasGetVector(size_t count, size_t size, const void* from, size_t from_step,
                                      void* to, size_t to_step) {
  return cublasGetMatrix(1, count, size, from, from_step, to, to_step);
}

// `Compute` was a cudaDataType before CUDA 11, and still may be.
template <class Compute>
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t a_operation,
                                          cublasOperation_t b_operation, int m, int n, int k,
                                          const void* alpha, const void* a, cudaDataType a_type,
                                          int lda, long long a_step, const void* b,
                                          cudaDataType b_type, int ldb, long long b_step,
                                          const void* beta, void* c, cudaDataType c_type, int ldc,
                                          long long c_step, int batches, Compute compute,
                                          cublasGemmAlgo_t) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  return emu::cublas_status(emu::queue_product(
      {{a, emu::element_of(a_type), m, k, a_operation != CUBLAS_OP_N, lda, a_step},
       {b, emu::element_of(b_type), k, n, b_operation != CUBLAS_OP_N, ldb, b_step},
       {c, emu::element_of(c_type), m, n, false, ldc, c_step},
       batches},
      emu::element_of(compute), alpha, beta, handle->stream));
}

template <class Compute>
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t a_operation,
                            cublasOperation_t b_operation, int m, int n, int k, const void* alpha,
                            const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const void* beta, void* c,
                            cudaDataType c_type, int ldc, Compute compute,
                            cublasGemmAlgo_t algorithm) {
  return cublasGemmStridedBatchedEx(handle, a_operation, b_operation, m, n, k, alpha, a, a_type,
                                    lda, 0, b, b_type, ldb, 0, beta, c, c_type, ldc, 0, 1, compute,
                                    algorithm);
}

inline cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t a_operation,
                                    cublasOperation_t b_operation, int m, int n, int k,
                                    const float* alpha, const void* a, cudaDataType a_type, int lda,
                                    const void* b, cudaDataType b_type, int ldb, const float* beta,
                                    void* c, cudaDataType c_type, int ldc) {
  return cublasGemmEx(handle, a_operation, b_operation, m, n, k, alpha, a, a_type, lda, b, b_type,
                      ldb, beta, c, c_type, ldc, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
}

#define EMU_GEMM(letter, T, type)                                                                  \
  inline cublasStatus_t cublas##letter##gemmStridedBatched(                                        \
      cublasHandle_t handle, cublasOperation_t a_operation, cublasOperation_t b_operation, int m,  \
      int n, int k, const T* alpha, const T* a, int lda, long long a_step, const T* b, int ldb,    \
      long long b_step, const T* beta, T* c, int ldc, long long c_step, int batches) {             \
    return cublasGemmStridedBatchedEx(handle, a_operation, b_operation, m, n, k, alpha, a, type,   \
                                      lda, a_step, b, type, ldb, b_step, beta, c, type, ldc,       \
                                      c_step, batches, type, CUBLAS_GEMM_DEFAULT);                 \
  }                                                                                                \
  inline cublasStatus_t cublas##letter##gemm(cublasHandle_t handle, cublasOperation_t a_operation, \
                                             cublasOperation_t b_operation, int m, int n, int k,   \
                                             const T* alpha, const T* a, int lda, const T* b,      \
                                             int ldb, const T* beta, T* c, int ldc) {              \
    return cublas##letter##gemmStridedBatched(handle, a_operation, b_operation, m, n, k, alpha, a, \
                                              lda, 0, b, ldb, 0, beta, c, ldc, 0, 1);              \
  }
// A vector is a matrix of one row, whose columns are its step apart.
#define EMU_VECTORS(letter, T)                                                                     \
  inline cublasStatus_t cublas##letter##gemv(                                                      \
      cublasHandle_t handle, cublasOperation_t operation, int m, int n, const T* alpha,            \
      const T* a, int lda, const T* x, int x_step, const T* beta, T* y, int y_step) {              \
    const bool is_plain = operation == CUBLAS_OP_N;                                                \
    return cublas##letter##gemm(handle, CUBLAS_OP_N, is_plain ? CUBLAS_OP_T : CUBLAS_OP_N, 1,      \
                                is_plain ? m : n, is_plain ? n : m, alpha, x, x_step, a, lda,      \
                                beta, y, y_step);                                                  \
  }                                                                                                \
  inline cublasStatus_t cublas##letter##scal(cublasHandle_t handle, int n, const T* alpha, T* x,   \
                                             int step) {                                           \
    return cublas##letter##gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, n, 0, alpha, x, 1, x, 1,      \
                                alpha, x, step);                                                   \
  }                                                                                                \
  inline cublasStatus_t cublas##letter##axpy(cublasHandle_t handle, int n, const T* alpha,         \
                                             const T* x, int x_step, T* y, int y_step) {           \
    static T& one = emu::device_variable(emu::Space::variable, "1", *new T(1));                    \
    return cublas##letter##gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, n, 1, alpha, &one, 1, x,      \
                                x_step, &one, y, y_step);                                          \
  }                                                                                                \
  inline cublasStatus_t cublas##letter##dot(cublasHandle_t handle, int n, const T* x, int x_step,  \
                                            const T* y, int y_step, T* result) {                   \
    const T one = 1, zero = 0;                                                                     \
    T* sum = nullptr;                                                                              \
    cudaMalloc(&sum, sizeof(T));                                                                   \
    const cublasStatus_t status = cublas##letter##gemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 1, 1, n,  \
                                                       &one, x, x_step, y, y_step, &zero, sum, 1); \
    cudaMemcpyAsync(result, sum, sizeof(T), cudaMemcpyDefault, handle->stream);                    \
    cudaFree(sum);                                                                                 \
    return status;                                                                                 \
  }                                                                                                \
  inline cublasStatus_t cublas##letter##nrm2(cublasHandle_t handle, int n, const T* x, int step,   \
                                             T* result) {                                          \
    T length = 0;                                                                                  \
    const cublasStatus_t status = cublas##letter##dot(handle, n, x, step, x, step, &length);       \
    length = sqrt(length);                                                                         \
    cudaMemcpy(result, &length, sizeof length, cudaMemcpyDefault);                                 \
    return status;                                                                                 \
  }
EMU_GEMM(H, __half, CUDA_R_16F)
EMU_GEMM(S, float, CUDA_R_32F)
EMU_GEMM(D, double, CUDA_R_64F)
EMU_VECTORS(S, float)
EMU_VECTORS(D, double)

}  // namespace emu_device
