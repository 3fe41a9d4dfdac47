// A matrix times a vector, as step 1 would do it: a thread for each value of the result.
// TODO: the answers are right, but over the budget. Run `./course check 11.fast`.
#include "exercises.hpp"
#include "matrix.cuh"

constexpr unsigned block_size = 128;

__global__ void multiply_rows(Matrix<const float> matrix, const float* x, float* y) {
  const unsigned row = blockIdx.x * block_size + threadIdx.x;
  if (row >= matrix.rows) return;
  float sum = 0;
  for (unsigned column = 0; column < matrix.columns; ++column) {
    sum += *address_of(matrix, row, column) * x[column];
  }
  y[row] = sum;
}

void matrix_times_vector(const float* matrix, const float* x, float* y, unsigned rows,
                         unsigned columns) {
  if (rows == 0) return;
  multiply_rows<<<ceil_div(rows, block_size), block_size>>>({matrix, rows, columns}, x, y);
}
