// One generation of the Game of Life.
// It is a 3x3 stencil, whose halo comes from the opposite edge of the board instead of being 0.
#include "exercises.hpp"
#include "tiles.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned tile_height = 32;
constexpr unsigned tile_width = 64;

// The row or column `offset - 1` places from `first`, on a ring of `size` places. It is at most one
// place outside, so no division is needed.
__device__ size_t on_ring(size_t first, unsigned offset, size_t size) {
  const size_t place = first + offset;
  if (place == 0) return size - 1;
  return place > size ? 0 : place - 1;
}

__global__ void advance_tiles(const unsigned char* board, size_t rows, size_t columns,
                              unsigned char* next) {
  __shared__ unsigned char patch[tile_height + 2][tile_width + 2];
  const Tile tile = tile_at(blockIdx.x, rows, columns, tile_height, tile_width);

  // The halo lies round the part of the tile that is on the board.
  const unsigned patch_width = tile.width + 2;
  for (unsigned slot = threadIdx.x; slot < (tile.height + 2) * patch_width; slot += block_size) {
    const unsigned y = slot / patch_width;
    const unsigned x = slot % patch_width;
    const size_t row = on_ring(tile.first_row, y, rows);
    patch[y][x] = board[row * columns + on_ring(tile.first_column, x, columns)];
  }
  __syncthreads();  // a cell's neighbours come from other threads

  for (unsigned cell = threadIdx.x; cell < tile.height * tile.width; cell += block_size) {
    const unsigned y = cell / tile.width;
    const unsigned x = cell % tile.width;
    const bool is_alive = patch[y + 1][x + 1];
    unsigned neighbours = patch[y + 1][x] + patch[y + 1][x + 2];
    for (unsigned across = 0; across < 3; ++across) {
      neighbours += patch[y][x + across] + patch[y + 2][x + across];
    }
    const bool lives = neighbours == 3 || (is_alive && neighbours == 2);
    next[(tile.first_row + y) * columns + tile.first_column + x] = lives;
  }
}

void next_generation(const unsigned char* board, size_t rows, size_t columns, unsigned char* next) {
  const size_t tiles = tile_count(rows, columns, tile_height, tile_width);
  if (tiles == 0) return;
  advance_tiles<<<tiles, block_size>>>(board, rows, columns, next);
}
