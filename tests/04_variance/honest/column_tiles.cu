// Step 4.4 with two-dimensional blocks, each of which owns some columns from top to bottom.
#include "moments.cuh"
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned tile_columns = 32;
constexpr unsigned tile_rows = 16;

template <typename T>
__global__ void by_tiles(const T* matrix, size_t rows, size_t columns, size_t ddof,
                         double* variances) {
  __shared__ Moments partial[tile_rows][tile_columns];
  const size_t column = size_t{blockIdx.x} * tile_columns + threadIdx.x;
  const double origin = column < columns && rows > 0 ? matrix[column] : 0;
  Moments own{};
  for (size_t row = threadIdx.y; row < rows && column < columns; row += tile_rows) {
    own = Merge{}(own, {1, matrix[row * columns + column] - origin, 0});
  }
  partial[threadIdx.y][threadIdx.x] = own;
  __syncthreads();

  if (threadIdx.y != 0 || column >= columns) return;
  for (unsigned row = 1; row < tile_rows; ++row) own = Merge{}(own, partial[row][threadIdx.x]);
  variances[column] = variance_from(own.squared_deviations, rows, ddof);
}

template <typename T>
void column_variances(const T* matrix, size_t rows, size_t columns, size_t ddof, double* variances,
                      Scratch) {
  if (columns == 0) return;
  by_tiles<<<ceil_div(columns, tile_columns), dim3(tile_columns, tile_rows)>>>(
      matrix, rows, columns, ddof, variances);
}
