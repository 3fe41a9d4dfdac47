// Step fast: the maximum of each row.
// The answers are right. Bring the counts under the budget, in any way you like.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;  // the most columns that a matrix has

__global__ void max_per_row(const float* matrix, unsigned columns, float* maxima) {
  __shared__ float tile[block_size];
  const size_t row = blockIdx.x;
  const unsigned column = threadIdx.x;
  tile[column] = column < columns ? matrix[row * columns + column] : -INFINITY;
  __syncthreads();  // the tile is full before anyone reads a neighbour's slot

  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (column < half) tile[column] = fmaxf(tile[column], tile[column + half]);
    __syncthreads();  // this level is written before the next one reads it
  }
  if (column == 0) maxima[row] = tile[0];
}

void row_maxima(const float* matrix, size_t rows, unsigned columns, float* maxima) {
  if (rows == 0) return;  // a launch of no blocks is an error
  max_per_row<<<rows, block_size>>>(matrix, columns, maxima);
}
