// A matrix times a vector, with a warp for each row.
// Each cell of the matrix is used once, so tiles have nothing to save. Memory sets the speed, and
// what counts is that the lanes read neighbouring cells, and that many warps read at once.
#include "exercises.hpp"
#include "matrix.cuh"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned rows_per_block = block_size / warp_size;

__global__ void multiply_rows(Matrix<const float> matrix, const float* x, float* y) {
  const unsigned row = blockIdx.x * rows_per_block + threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (row >= matrix.rows) return;  // the whole warp leaves, so no shuffle misses a lane

  float of_lane = 0;
  for (unsigned column = lane; column < matrix.columns; column += warp_size) {
    of_lane += *address_of(matrix, row, column) * x[column];
  }
  const float of_row = warp_reduce(of_lane, Sum{});
  if (lane == 0) y[row] = of_row;
}

void matrix_times_vector(const float* matrix, const float* x, float* y, unsigned rows,
                         unsigned columns) {
  if (rows == 0) return;
  multiply_rows<<<ceil_div(rows, rows_per_block), block_size>>>({matrix, rows, columns}, x, y);
}
