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
  // TODO: four calls of load_squares for A, and four of load_squares_transposed for B.
  return {};
}

__device__ void add_products(WarpSums& sums, const Factors& factors) {
  // TODO: the outer product of the fragments.
}

// `corner` is where the block's tile lies in C.
__device__ void store_sums(Matrix<float> c, Corner corner, const WarpSums& sums) {
  // TODO: a lane holds two pairs of neighbours of each fragment.
}

__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    multiply_tiles(Matrix<const half> a, Matrix<const half> b, Matrix<float> c) {
  extern __shared__ Slab ring[];
  const Corner corner = corner_of_tile(c, tile_rows, tile_columns);
  WarpSums sums = {};

  // TODO: the pipeline of step 6b, with slabs in its stages.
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
