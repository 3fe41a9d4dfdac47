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
  // TODO
}

// Fills the patch's outer columns, corners included. patch[0][0] is the image's cell (top, left).
__device__ void load_sides(const float* image, size_t rows, size_t columns, size_t top, size_t left,
                           Patch& patch) {
  // TODO: there is one of these cells for each thread.
}

// Fills the whole patch round `tile`. All threads of the block call it, and it has no barrier.
__device__ void load_patch(const float* image, size_t rows, size_t columns, Tile tile,
                           Patch& patch) {
  // TODO: load this thread's column and the sides, and then put the column into `patch`.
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
