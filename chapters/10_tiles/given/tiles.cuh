// Cuts a matrix into tiles, for a grid of one dimension with a block for each tile.
//
// Taught in step 10.2a: tile_count, tile_at.
#pragma once

#include "support/grid.cuh"

// A rectangle of a matrix. At the bottom and at the right, the matrix cuts it short.
struct Tile {
  size_t first_row;
  size_t first_column;
  unsigned height;
  unsigned width;
};

// How many tiles of `height` rows and `width` columns cover the matrix.
inline size_t tile_count(size_t rows, size_t columns, unsigned height, unsigned width) {
  return ceil_div(rows, height) * ceil_div(columns, width);
}

// The tile with this number, where the tiles are numbered row by row.
__device__ inline Tile tile_at(unsigned number, size_t rows, size_t columns, unsigned height,
                               unsigned width) {
  const unsigned tiles_across = ceil_div(columns, width);
  const size_t first_row = size_t{number / tiles_across} * height;
  const size_t first_column = size_t{number % tiles_across} * width;
  const unsigned rows_inside = min(rows - first_row, size_t{height});
  const unsigned columns_inside = min(columns - first_column, size_t{width});
  return {first_row, first_column, rows_inside, columns_inside};
}
