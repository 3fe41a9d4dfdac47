// Step 10.5 with small tiles, four outputs to a thread, and the weights as a kernel's parameter.
#include <cstring>

#include "steps.hpp"
#include "tiles.cuh"

struct Weights {
  float at[5][5];
};

__global__ void filter_small(const float* in, size_t rows, size_t columns, Weights weights,
                             float* out) {
  __shared__ float near[20][36];
  const Tile tile = tile_at(blockIdx.x, rows, columns, 16, 32);
  for (unsigned y = threadIdx.y; y < 20; y += 4) {
    for (unsigned x = threadIdx.x; x < 36; x += 32) {
      const size_t row = tile.first_row + y - 2;
      const size_t column = tile.first_column + x - 2;
      near[y][x] = row < rows && column < columns ? in[row * columns + column] : 0.0f;
    }
  }
  __syncthreads();
  if (threadIdx.x >= tile.width) return;
  float own[8][5];
  for (unsigned i = 0; i < 40; ++i)
    own[i / 5][i % 5] = near[4 * threadIdx.y + i / 5][threadIdx.x + i % 5];
  for (unsigned k = 0; k < 4 && 4 * threadIdx.y + k < tile.height; ++k) {
    float sum = 0;
    for (int i = 24; i >= 0; --i) sum = fmaf(weights.at[i / 5][i % 5], own[k + i / 5][i % 5], sum);
    out[(tile.first_row + 4 * threadIdx.y + k) * columns + tile.first_column + threadIdx.x] = sum;
  }
}

void filter_5x5(const float* image, size_t rows, size_t columns, const float* weights,
                float* filtered) {
  Weights copy;
  std::memcpy(&copy, weights, sizeof copy);
  if (const size_t tiles = tile_count(rows, columns, 16, 32)) {
    filter_small<<<tiles, dim3(32, 4)>>>(image, rows, columns, copy, filtered);
  }
}
