// Step 6: mma.sync, ldmatrix and asynchronous copies.
// The tensor cores are so fast that all else is about feeding them. A warp keeps 64 x 64 sums, two
// slabs are always on their way into shared memory, and the next fragments on their way out of it.
#include "steps.hpp"
#include "support/tensor_core.cuh"
#include "swizzled_tile.cuh"
#include "wide_access.cuh"

constexpr unsigned tile_rows = 128;
constexpr unsigned tile_columns = 128;
constexpr unsigned slab_depth = 64;
constexpr unsigned stages = 3;  // 96 KiB, which every card from compute capability 8.0 on allows
constexpr unsigned blocks_per_multiprocessor = 2;  // one computes while the other waits or stores

constexpr unsigned warp_edge = 64;  // a lane keeps 128 sums, in half of the registers it may have
constexpr unsigned fragments_down = warp_edge / mma_rows;
constexpr unsigned fragments_across = warp_edge / mma_columns;
constexpr unsigned warps_across = tile_columns / warp_edge;
constexpr unsigned block_size = tile_rows / warp_edge * warps_across * warp_size;

struct Slab {
  SwizzledTile<tile_rows, slab_depth> a;
  SwizzledTile<slab_depth, tile_columns> b;
};

// What a warp needs of a slab for 16 values of k.
struct Factors {
  FragmentA a[fragments_down];
  FragmentB b[fragments_across];
};

using WarpSums = FragmentSums[fragments_down][fragments_across];

// The first row and column of this warp's cells, in the block's tile.
__device__ Corner corner_of_warp() {
  const unsigned warp = threadIdx.x / warp_size;
  return {warp / warps_across * warp_edge, warp % warps_across * warp_edge};
}

__device__ Factors load_factors(const Slab& slab, unsigned k) {
  const Corner warp = corner_of_warp();
  Factors factors;
#pragma unroll
  for (unsigned down = 0; down < fragments_down; ++down) {
    const uint4 pairs = load_squares(row_for_lane(slab.a, warp.row + down * mma_rows, k));
    factors.a[down] = {{pairs.x, pairs.y, pairs.z, pairs.w}};
  }
#pragma unroll
  for (unsigned across = 0; across < fragments_across; across += 2) {
    const uint4 pairs =
        load_squares_transposed(row_for_lane(slab.b, k, warp.column + across * mma_columns));
    factors.b[across] = {{pairs.x, pairs.y}};
    factors.b[across + 1] = {{pairs.z, pairs.w}};
  }
  return factors;
}

__device__ void add_products(WarpSums& sums, const Factors& factors) {
#pragma unroll
  for (unsigned down = 0; down < fragments_down; ++down) {
#pragma unroll
    for (unsigned across = 0; across < fragments_across; ++across) {
      multiply_add(sums[down][across], factors.a[down], factors.b[across]);
    }
  }
}

// `corner` is where the block's tile lies in C.
__device__ void store_sums(Matrix<float> c, Corner corner, const WarpSums& sums) {
  const Corner warp = corner_of_warp();
#pragma unroll
  for (unsigned down = 0; down < fragments_down; ++down) {
#pragma unroll
    for (unsigned across = 0; across < fragments_across; ++across) {
      const unsigned row = corner.row + warp.row + down * mma_rows;
      const unsigned column = corner.column + warp.column + across * mma_columns + sum_column(0);
      const float* values = sums[down][across].values;
      store_wide(c, row + sum_row(0), column, Floats<2>{values[0], values[1]});
      store_wide(c, row + sum_row(2), column, Floats<2>{values[2], values[3]});
    }
  }
}

__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    multiply_tiles(Matrix<const half> a, Matrix<const half> b, Matrix<float> c) {
  extern __shared__ Slab ring[];
  const Corner corner = corner_of_tile(c, tile_rows, tile_columns);
  WarpSums sums = {};

  // After the last slab, these two copy only zeros.
  const auto start_a = [&](unsigned slab) {
    start_tile<block_size>(ring[slab % stages].a, a, {corner.row, slab * slab_depth});
  };
  const auto start_b = [&](unsigned slab) {
    start_tile<block_size>(ring[slab % stages].b, b, {slab * slab_depth, corner.column});
    commit_copies();
  };
  for (unsigned slab = 0; slab < stages - 1; ++slab) {
    start_a(slab);
    start_b(slab);
  }

  Factors factors = {};  // they are multiplied one k late, so the first ones are zeros
  for (unsigned slab = 0; slab * slab_depth < b.rows; ++slab) {
    wait_for_copies<stages - 2>();
    __syncthreads();  // all of this slab has arrived, and everyone has read the one before it
#pragma unroll
    for (unsigned k = 0; k < slab_depth; k += mma_depth) {
      const Factors next = load_factors(ring[slab % stages], k);
      // Too many copies in a row would hold the warp up, so they start half a slab apart.
      if (k == mma_depth) start_a(slab + stages - 1);
      if (k == 3 * mma_depth) start_b(slab + stages - 1);
      add_products(sums, factors);
      factors = next;
    }
  }
  add_products(sums, factors);
  wait_for_copies<0>();  // no copy may outlive the block's shared memory
  store_sums(c, corner, sums);
}

void product_pipelined(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                       unsigned columns, Scratch scratch) {
  const size_t tiles = tile_count(rows, columns, tile_rows, tile_columns);
  if (tiles == 0) return;
  const Matrix<const half> aligned_a = with_aligned_rows<half>({a, rows, depth}, scratch);
  const Matrix<const half> aligned_b = with_aligned_rows<half>({b, depth, columns}, scratch);
  // A block gets more than 48 KiB of shared memory only if its kernel has asked for that.
  constexpr unsigned shared_bytes = stages * sizeof(Slab);
  cudaFuncSetAttribute(multiply_tiles, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  multiply_tiles<<<tiles, block_size, shared_bytes>>>(aligned_a, aligned_b, {c, rows, columns});
}
