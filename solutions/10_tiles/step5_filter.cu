// Step 5: a 5x5 filter.
// Step 4 read shared memory once for every term of every sum. Here a thread makes several outputs,
// one below the other, and uses each cell that it reads for up to five of them.
#include "patch.cuh"
#include "steps.hpp"

constexpr unsigned outputs_per_thread = tile_height;  // a whole column of the tile

// All lanes want the same weight at the same time, which is what constant memory is made for.
__constant__ float filter[filter_size][filter_size];

// Adds to sums[i] the output for the tile's cell (i, x).
__device__ void filter_column(const Patch& patch, unsigned x, float (&sums)[outputs_per_thread]) {
#pragma unroll
  for (unsigned down = 0; down < outputs_per_thread + 2 * filter_radius; ++down) {
#pragma unroll
    for (unsigned across = 0; across < filter_size; ++across) {
      const float cell = patch[down][x + across];
#pragma unroll
      for (unsigned filter_row = 0; filter_row < filter_size; ++filter_row) {
        // Unrolled, all indices are constants: the test costs nothing, and sums stays in registers.
        const unsigned output = down - filter_row;
        if (output < outputs_per_thread) sums[output] += filter[filter_row][across] * cell;
      }
    }
  }
}

__global__ void __launch_bounds__(block_size)
    filter_tiles(const float* image, size_t rows, size_t columns, float* filtered) {
  __shared__ Patch patch;
  const Tile tile = tile_at(blockIdx.x, rows, columns, tile_height, tile_width);
  load_patch(image, rows, columns, tile, patch);
  __syncthreads();  // the halo and the neighbours' cells come from other threads

  const unsigned x = threadIdx.x;  // neighbouring lanes take neighbouring columns
  if (x >= tile.width) return;
  float sums[outputs_per_thread] = {};
  filter_column(patch, x, sums);

  float* target = filtered + tile.first_row * columns + tile.first_column + x;
#pragma unroll
  for (unsigned output = 0; output < outputs_per_thread; ++output) {
    if (output < tile.height) *target = sums[output];
    target += columns;
  }
}

void filter_5x5(const float* image, size_t rows, size_t columns, const float* weights,
                float* filtered) {
  const size_t tiles = tile_count(rows, columns, tile_height, tile_width);
  if (tiles == 0) return;
  cudaMemcpyToSymbolAsync(filter, weights, sizeof filter);
  filter_tiles<<<tiles, block_size>>>(image, rows, columns, filtered);
}
