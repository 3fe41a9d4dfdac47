// Step 4: wide loads, warp tiles and double buffering.
// In step 3 a block either loaded or computed. Here it computes on one slab while the next is on
// its way from global memory, and on one k while the next is on its way from shared memory.
#include "choose_tiling.cuh"
#include "slab_loads.cuh"
#include "steps.hpp"
#include "warp_tiles.cuh"

constexpr unsigned blocks_per_multiprocessor = 2;  // large tiles have registers for no more

template <typename Tiling>
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    multiply_tiles(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  constexpr unsigned slab_depth = Tiling::slab_depth;
  __shared__ Slab<Tiling> slabs[2];
  const Corner corner = corner_of_tile(c, Tiling::tile_rows, Tiling::tile_columns);
  ThreadSums<Tiling> sums = {};

  Share<Tiling> share = fetch_share<Tiling>(a, b, corner, 0);
  Factors<Tiling> factors = {};  // they are multiplied one k late, so the first ones are zeros
  for (unsigned first_k = 0; first_k < b.rows; first_k += slab_depth) {
    Slab<Tiling>& slab = slabs[first_k / slab_depth % 2];
    store_share(slab, share);
    __syncthreads();  // this slab is full, and everyone has read the other, which is filled next
    share = fetch_share<Tiling>(a, b, corner, first_k + slab_depth);  // zeros after the last
#pragma unroll
    for (unsigned k = 0; k < slab_depth; ++k) {
      const Factors<Tiling> next = load_factors(slab, k);
      add_products(sums, factors);
      factors = next;
    }
  }
  add_products(sums, factors);
  store_sums(c, corner, sums);
}

void product_double_buffered(const float* a, const float* b, float* c, unsigned rows,
                             unsigned depth, unsigned columns, Scratch scratch) {
  if (rows == 0 || columns == 0) return;
  const Matrix<const float> aligned_a = with_aligned_rows<float>({a, rows, depth}, scratch);
  const Matrix<const float> aligned_b = with_aligned_rows<float>({b, depth, columns}, scratch);
  const auto launch = [&]<typename Tiling>(Tiling) {
    const size_t tiles = tile_count(rows, columns, Tiling::tile_rows, Tiling::tile_columns);
    multiply_tiles<Tiling><<<tiles, block_size>>>(aligned_a, aligned_b, {c, rows, columns});
  };
  with_fastest_of<LargeTiles, WideTiles, MiddleTiles, SmallTiles>(rows, columns, launch);
}
