// What every matrix product of cuBLAS comes down to: c = alpha * a * b + beta * c.
#pragma once

#include "matrix.h"
#include "runtime_types.h"

namespace emu {

struct DenseMatrix {
  const void* first;
  Element element;
  int rows, columns;
  bool is_by_rows;  // cuBLAS stores by columns, so it calls this transposed
  int stride;       // from one stored row or column to the next
  long long batch_stride;
};

struct DenseProduct {
  DenseMatrix a, b, c;
  int batches;
};

cudaError_t queue_product(const DenseProduct& product, Element scalars, const void* alpha,
                          const void* beta, cudaStream_t stream);

}  // namespace emu
