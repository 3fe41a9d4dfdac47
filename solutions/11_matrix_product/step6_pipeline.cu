// Step 6: mma.sync, ldmatrix and asynchronous copies.
// The tensor cores are so fast that all else is about feeding them. A warp keeps 64 x 64 sums, two
// slabs are always on their way into shared memory, and the next fragments on their way out of it.
#include "choose_tiling.cuh"
#include "steps.hpp"
#include "support/tensor_core.cuh"
#include "swizzled_tile.cuh"
#include "wide_access.cuh"

constexpr unsigned slab_depth = 64;
constexpr unsigned warps_down = 2;
constexpr unsigned warps_across = 2;
constexpr unsigned block_size = warps_down * warps_across * warp_size;
constexpr unsigned blocks_per_multiprocessor = 2;  // one computes while the other waits or stores

// A warp keeps WarpRows x WarpColumns sums. Speed is explained in choose_tiling.cuh.
template <unsigned WarpRows, unsigned WarpColumns, unsigned Stages, unsigned Speed>
struct TilingOf {
  static constexpr unsigned warp_rows = WarpRows;
  static constexpr unsigned warp_columns = WarpColumns;
  static constexpr unsigned fragments_down = WarpRows / mma_rows;
  static constexpr unsigned fragments_across = WarpColumns / mma_columns;
  static constexpr unsigned tile_rows = warps_down * WarpRows;
  static constexpr unsigned tile_columns = warps_across * WarpColumns;
  static constexpr unsigned stages = Stages;
  static constexpr unsigned speed = Speed;
};

// No ring takes more than 96 KiB, which every card from compute capability 8.0 on allows.
using LargeTiles = TilingOf<64, 64, 3, 100>;  // a lane's 128 sums take half of its registers
using WideTiles = TilingOf<32, 64, 4, 75>;
using SmallTiles = TilingOf<16, 32, 4, 42>;

template <typename Tiling>
struct Slab {
  SwizzledTile<Tiling::tile_rows, slab_depth> a;
  SwizzledTile<slab_depth, Tiling::tile_columns> b;
};

// What a warp needs of a slab for 16 values of k.
template <typename Tiling>
struct Factors {
  FragmentA a[Tiling::fragments_down];
  FragmentB b[Tiling::fragments_across];
};

template <typename Tiling>
struct WarpSums {
  FragmentSums fragments[Tiling::fragments_down][Tiling::fragments_across];
};

// Like corner_of_tile, but the numbers go down a band of 16 tiles before they go across. Blocks
// that run together then cover about a square, and share more of A and B in the L2 cache.
__device__ Corner corner_in_bands(Matrix<float> c, unsigned tile_rows, unsigned tile_columns) {
  constexpr unsigned band_height = 16;
  const unsigned down = ceil_div(c.rows, tile_rows);
  const unsigned across = ceil_div(c.columns, tile_columns);
  const unsigned top = blockIdx.x / (band_height * across) * band_height;
  const unsigned height = min(band_height, down - top);  // the last band may be lower
  const unsigned number = blockIdx.x - top * across;
  return {(top + number % height) * tile_rows, number / height * tile_columns};
}

// The first row and column of this warp's cells, in the block's tile.
template <typename Tiling>
__device__ Corner corner_of_warp() {
  const unsigned warp = threadIdx.x / warp_size;
  return {warp / warps_across * Tiling::warp_rows, warp % warps_across * Tiling::warp_columns};
}

template <typename Tiling>
__device__ Factors<Tiling> load_factors(const Slab<Tiling>& slab, unsigned k) {
  const Corner warp = corner_of_warp<Tiling>();
  Factors<Tiling> factors;
#pragma unroll
  for (unsigned down = 0; down < Tiling::fragments_down; ++down) {
    const uint4 pairs = load_squares(row_for_lane(slab.a, warp.row + down * mma_rows, k));
    factors.a[down] = {{pairs.x, pairs.y, pairs.z, pairs.w}};
  }
#pragma unroll
  for (unsigned across = 0; across < Tiling::fragments_across; across += 2) {
    const uint4 pairs =
        load_squares_transposed(row_for_lane(slab.b, k, warp.column + across * mma_columns));
    factors.b[across] = {{pairs.x, pairs.y}};
    factors.b[across + 1] = {{pairs.z, pairs.w}};
  }
  return factors;
}

template <typename Tiling>
__device__ void add_products(WarpSums<Tiling>& sums, const Factors<Tiling>& factors) {
#pragma unroll
  for (unsigned down = 0; down < Tiling::fragments_down; ++down) {
#pragma unroll
    for (unsigned across = 0; across < Tiling::fragments_across; ++across) {
      multiply_add(sums.fragments[down][across], factors.a[down], factors.b[across]);
    }
  }
}

// `corner` is where the block's tile lies in C.
template <typename Tiling>
__device__ void store_sums(Matrix<float> c, Corner corner, const WarpSums<Tiling>& sums) {
  const Corner warp = corner_of_warp<Tiling>();
#pragma unroll
  for (unsigned down = 0; down < Tiling::fragments_down; ++down) {
#pragma unroll
    for (unsigned across = 0; across < Tiling::fragments_across; ++across) {
      const unsigned row = corner.row + warp.row + down * mma_rows;
      const unsigned column = corner.column + warp.column + across * mma_columns + sum_column(0);
      const float* values = sums.fragments[down][across].values;
      store_wide(c, row + sum_row(0), column, Floats<2>{values[0], values[1]});
      store_wide(c, row + sum_row(2), column, Floats<2>{values[2], values[3]});
    }
  }
}

template <typename Tiling>
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    multiply_tiles(Matrix<const half> a, Matrix<const half> b, Matrix<float> c) {
  constexpr unsigned stages = Tiling::stages;
  extern __shared__ __align__(128) char shared_memory[];
  Slab<Tiling>* ring = reinterpret_cast<Slab<Tiling>*>(shared_memory);
  const Corner corner = corner_in_bands(c, Tiling::tile_rows, Tiling::tile_columns);
  WarpSums<Tiling> sums = {};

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

  Factors<Tiling> factors = {};  // they are multiplied one k late, so the first ones are zeros
  for (unsigned slab = 0; slab * slab_depth < b.rows; ++slab) {
    wait_for_copies<stages - 2>();
    __syncthreads();  // all of this slab has arrived, and everyone has read the one before it
#pragma unroll
    for (unsigned k = 0; k < slab_depth; k += mma_depth) {
      const Factors<Tiling> next = load_factors(ring[slab % stages], k);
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
  if (rows == 0 || columns == 0) return;
  constexpr unsigned sector = 32;  // bytes; cp.async is slower from rows that begin inside one
  const auto aligned_a = with_aligned_rows<half, sector>({a, rows, depth}, scratch);
  const auto aligned_b = with_aligned_rows<half, sector>({b, depth, columns}, scratch);
  const auto launch = [&]<typename Tiling>(Tiling) {
    const auto kernel = multiply_tiles<Tiling>;
    // A block gets more than 48 KiB of shared memory only if its kernel has asked for that.
    constexpr unsigned shared_bytes = Tiling::stages * sizeof(Slab<Tiling>);
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
    const size_t tiles = tile_count(rows, columns, Tiling::tile_rows, Tiling::tile_columns);
    kernel<<<tiles, block_size, shared_bytes>>>(aligned_a, aligned_b, {c, rows, columns});
  };
  with_fastest_of<LargeTiles, WideTiles, SmallTiles>(rows, columns, launch);
}
