// Step 3a: a tile without bank conflicts.
// In step 2, all cells of a column of the tile lay in one bank, so 32 lanes took 32 turns.
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned tile_size = 64;

// A tile for shared memory, whose rows and whose columns a warp can both walk without conflicts.
struct SharedTile {
  float cells[tile_size][tile_size + 1];  // the spare cell starts each row one bank further on

  __device__ float& at(unsigned row, unsigned column) { return cells[row][column]; }
};

// The rest is given. It writes the tile along its rows, and reads it along its columns.

constexpr unsigned block_size = 256;

__global__ void write_rows_read_columns(const float* matrix, float* transposed) {
  __shared__ SharedTile shared;
  for (unsigned cell = threadIdx.x; cell < tile_size * tile_size; cell += block_size) {
    shared.at(cell / tile_size, cell % tile_size) = matrix[cell];
  }
  __syncthreads();  // the tile is full before anyone reads a column
  for (unsigned cell = threadIdx.x; cell < tile_size * tile_size; cell += block_size) {
    transposed[cell] = shared.at(cell % tile_size, cell / tile_size);
  }
}

void transpose_one_tile(const float* matrix, float* transposed) {
  write_rows_read_columns<<<1, block_size>>>(matrix, transposed);
}
