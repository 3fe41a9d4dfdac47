// The sparse product with a warp for each row. A very long row keeps one warp busy for a long time.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;

__global__ void multiply_rows(const int* starts, size_t rows, const int* columns,
                              const double* entries, const double* vector, double* product) {
  const size_t row = (size_t{blockIdx.x} * block_size + threadIdx.x) / warp_size;
  const unsigned own_lane = threadIdx.x % warp_size;
  if (row >= rows) return;
  const size_t row_end = starts[row + 1];
  double sum = 0;
  for (size_t at = starts[row] + own_lane; at < row_end; at += warp_size) {
    sum += entries[at] * vector[columns[at]];
  }
  sum = warp_reduce(sum, Sum{});
  if (own_lane == 0) product[row] = sum;
}

void multiply_sparse(const int* row_starts, size_t row_count, const int* columns,
                     const double* entries, size_t, const double* vector, double* product,
                     Scratch) {
  if (row_count == 0) return;
  multiply_rows<<<ceil_div(row_count * warp_size, block_size), block_size>>>(
      row_starts, row_count, columns, entries, vector, product);
}
