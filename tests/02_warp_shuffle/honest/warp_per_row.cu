// A whole warp takes a row, and a grid of resident blocks goes round the rows.
#include <cmath>

#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 512;
constexpr unsigned warps_per_block = block_size / warp_size;

__global__ void reduce_rows(const float* matrix, size_t rows, unsigned columns, float* maxima) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t warps = size_t{gridDim.x} * warps_per_block;
  for (size_t row = blockIdx.x * warps_per_block + threadIdx.x / warp_size; row < rows;
       row += warps) {
    float largest = -INFINITY;
    for (unsigned at = lane; at < columns; at += warp_size) {
      largest = fmaxf(largest, matrix[row * columns + at]);
    }
    largest = warp_reduce(largest, Max{});
    if (lane == 0) maxima[row] = largest;
  }
}

void row_maxima(const float* matrix, size_t rows, unsigned columns, float* maxima) {
  const unsigned blocks =
      grid_size(rows, warps_per_block, resident_blocks(reduce_rows, block_size));
  reduce_rows<<<blocks, block_size>>>(matrix, rows, columns, maxima);
}
