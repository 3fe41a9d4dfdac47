// No shuffles: a block copies 64 rows to shared memory, and then a thread takes each row.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 64;
constexpr unsigned most_columns = 128;

__global__ void reduce_rows(const float* matrix, size_t rows, unsigned columns, float* maxima) {
  __shared__ float tile[block_size][most_columns + 1];
  const size_t first_row = size_t{blockIdx.x} * block_size;
  const unsigned own_rows = rows - first_row < block_size ? rows - first_row : block_size;
  for (unsigned at = threadIdx.x; at < own_rows * columns; at += block_size) {
    tile[at / columns][at % columns] = matrix[first_row * columns + at];
  }
  __syncthreads();
  if (threadIdx.x >= own_rows) return;
  float largest = -INFINITY;
  for (unsigned at = 0; at < columns; ++at) largest = fmaxf(largest, tile[threadIdx.x][at]);
  maxima[first_row + threadIdx.x] = largest;
}

void row_maxima(const float* matrix, size_t rows, unsigned columns, float* maxima) {
  if (rows == 0) return;
  reduce_rows<<<ceil_div(rows, block_size), block_size>>>(matrix, rows, columns, maxima);
}
