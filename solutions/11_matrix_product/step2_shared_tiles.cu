// Step 2: shared tiles.
// In step 1 every thread fetched its own row and column. Here a block fetches the rows and columns
// of its tile once, a slab at a time, and each value is used by 16 threads.
#include "matrix.cuh"
#include "steps.hpp"

constexpr unsigned tile_size = 16;  // a block has 16 x 16 threads, one for each cell of its tile

__global__ void multiply_tiles(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  __shared__ float slab_a[tile_size][tile_size];
  __shared__ float slab_b[tile_size][tile_size];
  const Corner corner = corner_of_tile(c, tile_size, tile_size);
  const unsigned row = corner.row + threadIdx.y;
  const unsigned column = corner.column + threadIdx.x;

  float sum = 0;
  for (unsigned first_k = 0; first_k < a.columns; first_k += tile_size) {
    // A thread outside C must stay, since it loads cells that other threads need.
    slab_a[threadIdx.y][threadIdx.x] = cell_or_zero(a, row, first_k + threadIdx.x);
    slab_b[threadIdx.y][threadIdx.x] = cell_or_zero(b, first_k + threadIdx.y, column);
    __syncthreads();  // the slab is full before anyone reads it

    for (unsigned k = 0; k < tile_size; ++k) sum += slab_a[threadIdx.y][k] * slab_b[k][threadIdx.x];
    __syncthreads();  // everyone has read the slab before it is refilled
  }
  if (contains(c, row, column)) *address_of(c, row, column) = sum;
}

void product_shared_tiles(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                          unsigned columns, Scratch) {
  const size_t tiles = tile_count(rows, columns, tile_size, tile_size);
  if (tiles == 0) return;
  multiply_tiles<<<tiles, dim3(tile_size, tile_size)>>>({a, rows, depth}, {b, depth, columns},
                                                        {c, rows, columns});
}
