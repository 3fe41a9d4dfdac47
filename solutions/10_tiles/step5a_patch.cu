// Step 5a: a halo in two dimensions.
// Step 4's halo had two ends. This one has four sides and four corners.
#include "parts.hpp"
#include "steps.hpp"
#include "tiles.cuh"

constexpr unsigned tile_width = 128;  // wide, since the halo at the sides wastes most of a sector
constexpr unsigned block_size = tile_width;  // a thread for each column
constexpr unsigned tile_height = 28;  // so that the halo at the sides has a cell for each thread

// A patch is a tile and its halo.
constexpr unsigned patch_height = tile_height + 2 * filter_radius;
constexpr unsigned patch_width = tile_width + 2 * filter_radius;
using Patch = float[patch_height][patch_width];

// Loads the image's cell (row, column) and the cells below it. Outside the image they are 0. A row
// before the first has wrapped to a huge number.
__device__ void load_column(const float* image, size_t rows, size_t columns, size_t row,
                            size_t column, float (&cells)[patch_height]) {
  const auto load_where = [&](auto is_inside) {
    size_t index = row * columns + column;  // multiplying anew for each cell would cost far more
#pragma unroll
    for (unsigned y = 0; y < patch_height; ++y) {
      cells[y] = is_inside(y) ? image[index] : 0;
      index += columns;
    }
  };
  // Nearly all columns lie wholly inside, and need no test for each cell.
  if (row < rows && row + patch_height <= rows && column < columns) {
    load_where([](unsigned) { return true; });
  } else {
    load_where([&](unsigned y) { return row + y < rows && column < columns; });
  }
}

// Fills the patch's outer columns, corners included. patch[0][0] is the image's cell (top, left).
__device__ void load_sides(const float* image, size_t rows, size_t columns, size_t top, size_t left,
                           Patch& patch) {
  constexpr unsigned side_columns = 2 * filter_radius;
  static_assert(patch_height * side_columns == block_size, "each thread takes one cell");
  const unsigned y = threadIdx.x / side_columns;
  const unsigned side = threadIdx.x % side_columns;
  const unsigned x = side < filter_radius ? side : tile_width + side;
  const bool inside = top + y < rows && left + x < columns;
  patch[y][x] = inside ? image[(top + y) * columns + left + x] : 0;
}

// Fills the whole patch round `tile`. All threads of the block call it, and it has no barrier.
__device__ void load_patch(const float* image, size_t rows, size_t columns, Tile tile,
                           Patch& patch) {
  const size_t top = tile.first_row - filter_radius;
  const size_t left = tile.first_column - filter_radius;
  const unsigned x = threadIdx.x + filter_radius;

  float cells[patch_height];  // ask for all before waiting for the first
  load_column(image, rows, columns, top, left + x, cells);
  load_sides(image, rows, columns, top, left, patch);
#pragma unroll
  for (unsigned y = 0; y < patch_height; ++y) patch[y][x] = cells[y];
}

// The rest is given. It loads each patch, and writes it out whole.

__global__ void copy_patches(const float* image, size_t rows, size_t columns, Patch* patches) {
  __shared__ Patch patch;
  load_patch(image, rows, columns, tile_at(blockIdx.x, rows, columns, tile_height, tile_width),
             patch);
  __syncthreads();  // other threads have loaded the cells that this one writes
  for (unsigned y = threadIdx.x / warp_size; y < patch_height; y += block_size / warp_size) {
    for (unsigned x = threadIdx.x % warp_size; x < patch_width; x += warp_size) {
      patches[blockIdx.x][y][x] = patch[y][x];
    }
  }
}

void cut_patches(const float* image, size_t rows, size_t columns, float* patches) {
  const size_t tiles = tile_count(rows, columns, tile_height, tile_width);
  if (tiles == 0) return;
  copy_patches<<<tiles, block_size>>>(image, rows, columns, reinterpret_cast<Patch*>(patches));
}
