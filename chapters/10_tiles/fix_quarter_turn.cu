// Turns an image clockwise by a quarter. A block takes one tile after another.
// TODO: it has three bugs. Run the check, and repair what it finds.
#include "exercises.hpp"
#include "tiles.cuh"

constexpr unsigned side = 16;  // of a tile, and of a block

__global__ void turn_image(const float* image, size_t rows, size_t columns, unsigned tiles,
                           float* turned) {
  __shared__ float staged[side][side + 1];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;

  for (unsigned number = blockIdx.x; number < tiles; number += gridDim.x) {
    const Tile tile = tile_at(number, rows, columns, side, side);
    const bool inside = y < tile.height && x < tile.width;
    if (inside) staged[y][x] = image[(tile.first_row + y) * columns + tile.first_column + x];
    __syncthreads();  // the tile is full before anyone reads it

    // The tile's bottom row becomes its left column.
    const size_t top = tile.first_column;
    const size_t left = rows - tile.first_row - tile.height;
    if (inside) turned[(top + y) * rows + left + x] = staged[side - 1 - x][y];
  }
}

void turn_clockwise(const float* image, size_t rows, size_t columns, float* turned) {
  const unsigned tiles = tile_count(rows, columns, side, side);
  const unsigned blocks = grid_size(tiles, 1, resident_blocks(turn_image, side * side));
  turn_image<<<blocks, dim3(side, side)>>>(image, rows, columns, tiles, turned);
}
