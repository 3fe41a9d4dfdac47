// Step 10.2 with the largest blocks, and a 2-D grid that loops where its y direction ends.
#include <algorithm>

#include "steps.hpp"
#include "support/grid.cuh"

__global__ void swap_sides(const float* in, size_t rows, size_t columns, float* out) {
  __shared__ float tile[32][33];
  const size_t left = blockIdx.x * size_t{32};
  for (size_t top = blockIdx.y * size_t{32}; top < rows; top += gridDim.y * size_t{32}) {
    if (top + threadIdx.y < rows && left + threadIdx.x < columns)
      tile[threadIdx.y][threadIdx.x] = in[(top + threadIdx.y) * columns + left + threadIdx.x];
    __syncthreads();
    if (left + threadIdx.y < columns && top + threadIdx.x < rows)
      out[(left + threadIdx.y) * rows + top + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
    __syncthreads();
  }
}

void transpose_tiles(const float* matrix, size_t rows, size_t columns, float* transposed) {
  if (rows == 0 || columns == 0) return;
  const dim3 grid(ceil_div(columns, 32), std::min<size_t>(ceil_div(rows, 32), 65'535));
  swap_sides<<<grid, dim3(32, 32)>>>(matrix, rows, columns, transposed);
}
