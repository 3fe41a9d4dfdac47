// Step 1: a transpose, element by element.
// Each thread moves one cell. The grid is one long row of blocks, because only its x direction has
// room for a matrix of any shape.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;

__global__ void move_cells(const float* matrix, size_t rows, size_t columns, float* transposed) {
  // TODO: find this thread's cell. If the matrix has it, move it to its new place.
}

void transpose_elements(const float* matrix, size_t rows, size_t columns, float* transposed) {
  // TODO: launch move_cells with a thread for each cell. Either size may be 0.
}
