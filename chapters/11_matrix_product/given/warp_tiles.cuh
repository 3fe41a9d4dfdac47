// A thread's share of the arithmetic on a slab, and of the tile of C.
//
// Taught in step 11.4c: row_of_run, column_of_run, load_factors, add_products, store_sums.
#pragma once

#include "slab.cuh"
#include "wide_access.cuh"

constexpr unsigned lanes_across = 8;
constexpr unsigned lanes_down = warp_size / lanes_across;
constexpr unsigned warps_across = threads_across / lanes_across;

// What a thread needs of a slab for one k.
template <typename Tiling>
struct Factors {
  Quad a[Tiling::thread_rows / 4];
  Quad b[Tiling::thread_columns / 4];
};

template <typename Tiling>
struct ThreadSums {
  Quad rows[Tiling::thread_rows][Tiling::thread_columns / 4];
};

// The row of the tile at which this thread's run number `run` begins.
template <typename Tiling>
__device__ unsigned row_of_run(unsigned run) {
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  constexpr unsigned warp_rows = lanes_down * Tiling::thread_rows;
  return warp / warps_across * warp_rows + (run * lanes_down + lane / lanes_across) * 4;
}

// The same for its runs of columns.
template <typename Tiling>
__device__ unsigned column_of_run(unsigned run) {
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  constexpr unsigned warp_columns = lanes_across * Tiling::thread_columns;
  return warp % warps_across * warp_columns + (run * lanes_across + lane % lanes_across) * 4;
}

template <typename Tiling>
__device__ Factors<Tiling> load_factors(const Slab<Tiling>& slab, unsigned k) {
  Factors<Tiling> factors;
#pragma unroll
  for (unsigned run = 0; run < Tiling::thread_rows / 4; ++run) {
    factors.a[run] = *reinterpret_cast<const Quad*>(&slab.a[k][row_of_run<Tiling>(run)]);
  }
#pragma unroll
  for (unsigned run = 0; run < Tiling::thread_columns / 4; ++run) {
    factors.b[run] = *reinterpret_cast<const Quad*>(&slab.b[k][column_of_run<Tiling>(run)]);
  }
  return factors;
}

template <typename Tiling>
__device__ void add_products(ThreadSums<Tiling>& sums, const Factors<Tiling>& factors) {
#pragma unroll
  for (unsigned row = 0; row < Tiling::thread_rows; ++row) {
    const float from_a = factors.a[row / 4].values[row % 4];
#pragma unroll
    for (unsigned column = 0; column < Tiling::thread_columns; ++column) {
      const float from_b = factors.b[column / 4].values[column % 4];
      sums.rows[row][column / 4].values[column % 4] += from_a * from_b;
    }
  }
}

// `corner` is where the block's tile lies in C.
template <typename Tiling>
__device__ void store_sums(Matrix<float> c, Corner corner, const ThreadSums<Tiling>& sums) {
#pragma unroll
  for (unsigned row = 0; row < Tiling::thread_rows; ++row) {
    const unsigned row_of_c = corner.row + row_of_run<Tiling>(row / 4) + row % 4;
#pragma unroll
    for (unsigned run = 0; run < Tiling::thread_columns / 4; ++run) {
      store_wide(c, row_of_c, corner.column + column_of_run<Tiling>(run), sums.rows[row][run]);
    }
  }
}
