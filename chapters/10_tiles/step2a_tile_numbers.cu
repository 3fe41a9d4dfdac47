// Step 2a: numbering the tiles.
// A grid may have only 65,535 blocks in y. So the grid is one long row of blocks, and each block
// works out from its number which tile is its own.
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned warps_per_block = 4;

// A rectangle of a matrix. At the bottom and at the right, the matrix cuts it short.
struct Tile {
  size_t first_row;
  size_t first_column;
  unsigned height;
  unsigned width;
};

// How many tiles of `height` rows and `width` columns cover the matrix.
size_t tile_count(size_t rows, size_t columns, unsigned height, unsigned width) {
  // TODO
  return 1;
}

// The tile with this number, where the tiles are numbered row by row.
__device__ Tile tile_at(unsigned number, size_t rows, size_t columns, unsigned height,
                        unsigned width) {
  // TODO
  return {};
}

// The block has warp_size threads in x and warps_per_block in y. A tile may be larger or smaller.
__global__ void write_labels(size_t rows, size_t columns, unsigned height, unsigned width,
                             unsigned* labels) {
  // TODO: write the block's number to every cell of its tile.
}

// The rest is given. It launches a block for each tile.

void label_tiles(size_t rows, size_t columns, unsigned height, unsigned width, unsigned* labels) {
  const size_t tiles = tile_count(rows, columns, height, width);
  if (tiles == 0) return;
  write_labels<<<tiles, dim3(warp_size, warps_per_block)>>>(rows, columns, height, width, labels);
}
