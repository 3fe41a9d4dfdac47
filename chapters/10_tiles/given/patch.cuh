// Loads a tile of an image together with its halo.
//
// Taught in step 10.5a: cell_or_zero, load_patch.
#pragma once

#include "steps.hpp"
#include "tiles.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned tile_height = 32;
constexpr unsigned tile_width = 128;  // wide, since the halo at the sides wastes most of a sector

// A patch is a tile and its halo.
constexpr unsigned patch_height = tile_height + 2 * filter_radius;
constexpr unsigned patch_width = tile_width + 2 * filter_radius;
using Patch = float[patch_height][patch_width];

// The image's cell, or 0 outside. A row or column before the first has wrapped to a huge number.
__device__ inline float cell_or_zero(const float* image, size_t rows, size_t columns, size_t row,
                                     size_t column) {
  return row < rows && column < columns ? image[row * columns + column] : 0;
}

// Fills the whole patch round `tile`. All threads of the block call it, and it has no barrier.
__device__ inline void load_patch(const float* image, size_t rows, size_t columns, Tile tile,
                                  Patch& patch) {
  const auto load = [&](unsigned y, unsigned x) {
    return cell_or_zero(image, rows, columns, tile.first_row + y - filter_radius,
                        tile.first_column + x - filter_radius);
  };

  // In the middle, a thread stays in one column, so its addresses are cheap to work out.
  constexpr unsigned rows_per_round = block_size / tile_width;
  constexpr unsigned rounds = patch_height / rows_per_round;
  const unsigned y = threadIdx.x / tile_width;
  const unsigned x = threadIdx.x % tile_width + filter_radius;
  float middle[rounds];  // ask for all before waiting for the first
#pragma unroll
  for (unsigned round = 0; round < rounds; ++round)
    middle[round] = load(y + round * rows_per_round, x);

  // The columns at the two sides have so few cells that each gets a thread of its own.
  constexpr unsigned side_columns = 2 * filter_radius;
  static_assert(patch_height * side_columns <= block_size);
  const unsigned side_y = threadIdx.x / side_columns;
  const unsigned side = threadIdx.x % side_columns;
  const unsigned side_x = side < filter_radius ? side : tile_width + side;
  if (side_y < patch_height) patch[side_y][side_x] = load(side_y, side_x);

#pragma unroll
  for (unsigned round = 0; round < rounds; ++round)
    patch[y + round * rows_per_round][x] = middle[round];
}
