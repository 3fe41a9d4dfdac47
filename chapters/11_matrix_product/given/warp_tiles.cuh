// A thread's share of the arithmetic on a slab, and of the tile of C.
//
// Taught in step 11.4c: row_of_run, column_of_run, load_factors, add_products, store_sums.
#pragma once

#include "slab.cuh"
#include "wide_access.cuh"

constexpr unsigned lanes_across = 8;
constexpr unsigned lanes_down = warp_size / lanes_across;
constexpr unsigned warp_rows = lanes_down * thread_rows;
constexpr unsigned warp_columns = lanes_across * thread_columns;
constexpr unsigned warps_across = tile_columns / warp_columns;

// What a thread needs of a slab for one k.
struct Factors {
  Quad a[thread_rows / 4];
  Quad b[thread_columns / 4];
};

struct ThreadSums {
  Quad rows[thread_rows][thread_columns / 4];
};

// The row of the tile at which this thread's run number `run` begins.
__device__ inline unsigned row_of_run(unsigned run) {
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  return warp / warps_across * warp_rows + (run * lanes_down + lane / lanes_across) * 4;
}

// The same for its runs of columns.
__device__ inline unsigned column_of_run(unsigned run) {
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  return warp % warps_across * warp_columns + (run * lanes_across + lane % lanes_across) * 4;
}

__device__ inline Factors load_factors(const Slab& slab, unsigned k) {
  Factors factors;
#pragma unroll
  for (unsigned run = 0; run < thread_rows / 4; ++run) {
    factors.a[run] = *reinterpret_cast<const Quad*>(&slab.a[k][row_of_run(run)]);
  }
#pragma unroll
  for (unsigned run = 0; run < thread_columns / 4; ++run) {
    factors.b[run] = *reinterpret_cast<const Quad*>(&slab.b[k][column_of_run(run)]);
  }
  return factors;
}

__device__ inline void add_products(ThreadSums& sums, const Factors& factors) {
#pragma unroll
  for (unsigned row = 0; row < thread_rows; ++row) {
    const float from_a = factors.a[row / 4].values[row % 4];
#pragma unroll
    for (unsigned column = 0; column < thread_columns; ++column) {
      const float from_b = factors.b[column / 4].values[column % 4];
      sums.rows[row][column / 4].values[column % 4] += from_a * from_b;
    }
  }
}

// `corner` is where the block's tile lies in C.
__device__ inline void store_sums(Matrix<float> c, Corner corner, const ThreadSums& sums) {
#pragma unroll
  for (unsigned row = 0; row < thread_rows; ++row) {
    const unsigned row_of_c = corner.row + row_of_run(row / 4) + row % 4;
#pragma unroll
    for (unsigned run = 0; run < thread_columns / 4; ++run) {
      store_wide(c, row_of_c, corner.column + column_of_run(run), sums.rows[row][run]);
    }
  }
}
