// Step 10.own with no shared memory: a thread walks down a column, and remembers two rows' sums.
#include "exercises.hpp"
#include "tiles.cuh"

__global__ void walk_down(const unsigned char* board, size_t rows, size_t columns,
                          unsigned char* next) {
  const Tile tile = tile_at(blockIdx.x, rows, columns, 32, 64);
  if (threadIdx.x >= tile.width) return;
  const size_t column = tile.first_column + threadIdx.x;
  const auto three = [&](size_t row) {  // the sum, and in bit 4 the middle cell
    const unsigned char* line = board + row % rows * columns;
    return line[(column + columns - 1) % columns] + 17 * line[column] +
           line[(column + 1) % columns];
  };
  int above = three(tile.first_row + rows - 1);
  int here = three(tile.first_row);
  for (size_t row = tile.first_row; row < tile.first_row + tile.height; ++row) {
    const int below = three(row + 1);
    const int nine = (above + here + below) % 16;
    next[row * columns + column] = nine == 3 || (nine == 4 && here >= 16);
    above = here;
    here = below;
  }
}

void next_generation(const unsigned char* board, size_t rows, size_t columns, unsigned char* next) {
  if (const size_t tiles = tile_count(rows, columns, 32, 64))
    walk_down<<<tiles, 64>>>(board, rows, columns, next);
}
