// Turns an image clockwise by a quarter. A block takes one tile after another.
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
    const bool loads = y < tile.height && x < tile.width;
    if (loads) staged[y][x] = image[(tile.first_row + y) * columns + tile.first_column + x];
    __syncthreads();  // the tile is full before anyone reads it

    // The tile's bottom row becomes its left column.
    const size_t top = tile.first_column;
    const size_t left = rows - tile.first_row - tile.height;
    const bool stores = y < tile.width && x < tile.height;
    if (stores) turned[(top + y) * rows + left + x] = staged[tile.height - 1 - x][y];
    __syncthreads();  // everyone has read this tile before the next one replaces it
  }
}

void turn_clockwise(const float* image, size_t rows, size_t columns, float* turned) {
  const unsigned tiles = tile_count(rows, columns, side, side);
  const unsigned blocks = grid_size(tiles, 1, resident_blocks(turn_image, side * side));
  turn_image<<<blocks, dim3(side, side)>>>(image, rows, columns, tiles, turned);
}
