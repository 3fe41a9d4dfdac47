// Step 4c: warp tiles.
// A warp takes a rectangle of the block's tile, so its lanes read few different values. A thread's
// rows and columns come in runs of four, with the other lanes' runs in between: each run is one
// wide load, and neighbouring lanes read neighbouring banks.
#include "parts.hpp"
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

// The rest is given. It fills one slab, and multiplies it.

using Tiling = LargeTiles;

__global__ void fill_and_multiply(const float* slab_a, const float* slab_b, Matrix<float> c,
                                  Corner corner) {
  __shared__ Slab<Tiling> slab;
  for (unsigned cell = threadIdx.x; cell < Tiling::slab_depth * Tiling::tile_rows;
       cell += block_size) {
    slab.a[cell / Tiling::tile_rows][cell % Tiling::tile_rows] = slab_a[cell];
  }
  for (unsigned cell = threadIdx.x; cell < Tiling::slab_depth * Tiling::tile_columns;
       cell += block_size) {
    slab.b[cell / Tiling::tile_columns][cell % Tiling::tile_columns] = slab_b[cell];
  }
  __syncthreads();  // the slab is full before anyone reads it
  ThreadSums<Tiling> sums = {};
  for (unsigned k = 0; k < Tiling::slab_depth; ++k) add_products(sums, load_factors(slab, k));
  store_sums(c, corner, sums);
}

void multiply_one_slab(const float* slab_a, const float* slab_b, unsigned rows, unsigned columns,
                       float* c) {
  fill_and_multiply<<<1, block_size>>>(slab_a, slab_b, {c, rows, columns}, {0, 0});
}
