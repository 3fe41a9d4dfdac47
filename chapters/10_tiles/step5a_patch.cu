// Step 5a: a halo in two dimensions.
// Step 4's halo had two ends. This one has four sides and four corners.
#include "parts.hpp"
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
__device__ float cell_or_zero(const float* image, size_t rows, size_t columns, size_t row,
                              size_t column) {
  // TODO
  return 0;
}

// Fills the whole patch round `tile`. All threads of the block call it, and it has no barrier.
__device__ void load_patch(const float* image, size_t rows, size_t columns, Tile tile,
                           Patch& patch) {
  // TODO: load all of this thread's cells, and then put them into `patch`.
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
