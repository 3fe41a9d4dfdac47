// Step 3: a transpose without bank conflicts, with wide loads and stores.
// Step 2 waited for one bank, and had few bytes on their way. Here the tile is padded and four
// times as large, and cells move in pieces of four wherever the rows are aligned.
#include "pieces.cuh"
#include "steps.hpp"

// Writes the columns of `shared` as the rows of `tile`, which is a tile of the output.
template <unsigned length>
__device__ void store_turned(SharedTile& shared, Tile tile, float* output, size_t output_columns) {
  // TODO: gather each piece from a column of `shared`, and store it with one instruction.
}

template <unsigned length>
__global__ void __launch_bounds__(block_size)
    turn_wide_tiles(const float* matrix, size_t rows, size_t columns, float* transposed) {
  // TODO: load this block's tile with load_tile, and store it turned.
}

void transpose_wide(const float* matrix, size_t rows, size_t columns, float* transposed) {
  // TODO: launch a block for each tile. Use pieces of four cells if you may, and otherwise of one.
}
