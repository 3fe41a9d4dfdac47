// Step 3: a tile of outputs in each thread's registers.
// Step 2 read shared memory twice for each multiply-add. Here a thread keeps 4 x 4 sums, so 8 reads
// feed 16 multiply-adds.
#include "matrix.cuh"
#include "steps.hpp"

constexpr unsigned side = 16;       // a block has 16 x 16 threads,
constexpr unsigned per_thread = 4;  // and a thread has 4 x 4 cells, which lie `side` apart
constexpr unsigned tile_size = side * per_thread;
constexpr unsigned slab_depth = side;

// Each thread loads four cells of A and four of B.
__device__ void load_slab(float (&slab_a)[tile_size][slab_depth],
                          float (&slab_b)[slab_depth][tile_size], Matrix<const float> a,
                          Matrix<const float> b, Corner corner, unsigned first_k) {
#pragma unroll
  for (unsigned offset = 0; offset < tile_size; offset += side) {
    const unsigned row = threadIdx.y + offset;
    const unsigned column = threadIdx.x + offset;
    slab_a[row][threadIdx.x] = cell_or_zero(a, corner.row + row, first_k + threadIdx.x);
    slab_b[threadIdx.y][column] = cell_or_zero(b, first_k + threadIdx.y, corner.column + column);
  }
}

// Adds each product of a value from A with a value from B. The loops must be unrolled, since a
// register cannot be chosen by an index that is computed at run time.
__device__ void add_outer_product(float (&sums)[per_thread][per_thread],
                                  const float (&from_a)[per_thread],
                                  const float (&from_b)[per_thread]) {
#pragma unroll
  for (unsigned down = 0; down < per_thread; ++down) {
#pragma unroll
    for (unsigned across = 0; across < per_thread; ++across) {
      sums[down][across] += from_a[down] * from_b[across];
    }
  }
}

__global__ void multiply_tiles(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  __shared__ float slab_a[tile_size][slab_depth];
  __shared__ float slab_b[slab_depth][tile_size];
  const Corner corner = corner_of_tile(c, tile_size, tile_size);
  float sums[per_thread][per_thread] = {};

  for (unsigned first_k = 0; first_k < a.columns; first_k += slab_depth) {
    load_slab(slab_a, slab_b, a, b, corner, first_k);
    __syncthreads();  // the slab is full before anyone reads it
#pragma unroll
    for (unsigned k = 0; k < slab_depth; ++k) {
      float from_a[per_thread];
      float from_b[per_thread];
#pragma unroll
      for (unsigned own = 0; own < per_thread; ++own) {
        from_a[own] = slab_a[threadIdx.y + own * side][k];
        from_b[own] = slab_b[k][threadIdx.x + own * side];
      }
      add_outer_product(sums, from_a, from_b);
    }
    __syncthreads();  // everyone has read the slab before it is refilled
  }

#pragma unroll
  for (unsigned down = 0; down < per_thread; ++down) {
#pragma unroll
    for (unsigned across = 0; across < per_thread; ++across) {
      const unsigned row = corner.row + threadIdx.y + down * side;
      const unsigned column = corner.column + threadIdx.x + across * side;
      if (contains(c, row, column)) *address_of(c, row, column) = sums[down][across];
    }
  }
}

void product_register_tiles(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                            unsigned columns, Scratch) {
  const size_t tiles = tile_count(rows, columns, tile_size, tile_size);
  if (tiles == 0) return;
  multiply_tiles<<<tiles, dim3(side, side)>>>({a, rows, depth}, {b, depth, columns},
                                              {c, rows, columns});
}
