// Step 1: a thread for each output.
// Neighbouring threads take neighbouring cells of C. So a warp reads neighbouring cells of B, and
// all of its lanes read the same cell of A.
#include "matrix.cuh"
#include "steps.hpp"

constexpr unsigned block_size = 256;

__global__ void multiply_cells(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  const size_t cell = size_t{blockIdx.x} * block_size + threadIdx.x;
  const unsigned row = cell / c.columns;
  const unsigned column = cell % c.columns;
  if (row >= c.rows) return;

  float sum = 0;
  for (unsigned k = 0; k < a.columns; ++k) {
    sum += *address_of(a, row, k) * *address_of(b, k, column);
  }
  c.cells[cell] = sum;
}

void product_naive(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                   unsigned columns, Scratch) {
  const size_t cells = size_t{rows} * columns;
  if (cells == 0) return;
  multiply_cells<<<ceil_div(cells, block_size), block_size>>>({a, rows, depth}, {b, depth, columns},
                                                              {c, rows, columns});
}
