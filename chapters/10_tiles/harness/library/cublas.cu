// cuBLAS has no transpose by that name. geam computes alpha * op(A) + beta * op(B), and op can
// transpose. It stores matrices column by column, so it sees ours with rows and columns exchanged.
#include "harness/cublas.cuh"
#include "steps.hpp"

void transpose_cublas(const float* matrix, size_t rows, size_t columns, float* transposed) {
  if (rows == 0 || columns == 0) return;
  const float one = 1;
  const float zero = 0;  // so B is not read
  check_cublas(cublasSgeam(cublas_handle(), CUBLAS_OP_T, CUBLAS_OP_N, rows, columns, &one, matrix,
                           columns, &zero, transposed, rows, transposed, rows));
}
