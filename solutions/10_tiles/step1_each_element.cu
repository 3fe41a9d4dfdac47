// Step 1: a transpose, element by element.
// Each thread moves one cell. The grid is one long row of blocks, because only its x direction has
// room for a matrix of any shape.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;

__global__ void move_cells(const float* matrix, size_t rows, size_t columns, float* transposed) {
  const size_t cell = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (cell >= rows * columns) return;
  const size_t row = cell / columns;
  const size_t column = cell % columns;
  transposed[column * rows + row] = matrix[cell];  // neighbouring lanes write a whole row apart
}

void transpose_elements(const float* matrix, size_t rows, size_t columns, float* transposed) {
  const size_t blocks = ceil_div(rows * columns, block_size);
  if (blocks == 0) return;
  move_cells<<<blocks, block_size>>>(matrix, rows, columns, transposed);
}
