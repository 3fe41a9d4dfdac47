// Step 4: wide loads, warp tiles and double buffering.
// In step 3 a block either loaded or computed. Here it computes on one slab while the next is on
// its way from global memory, and on one k while the next is on its way from shared memory.
#include "slab_loads.cuh"
#include "steps.hpp"
#include "warp_tiles.cuh"

constexpr unsigned blocks_per_multiprocessor = 2;  // as many as there are registers for

__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    multiply_tiles(Matrix<const float> a, Matrix<const float> b, Matrix<float> c) {
  __shared__ Slab slabs[2];
  const Corner corner = corner_of_tile(c, tile_rows, tile_columns);
  ThreadSums sums = {};

  Share share = fetch_share(a, b, corner, 0);
  Factors factors = {};  // they are multiplied one k late, so the first ones are zeros
  for (unsigned first_k = 0; first_k < b.rows; first_k += slab_depth) {
    Slab& slab = slabs[first_k / slab_depth % 2];
    store_share(slab, share);
    __syncthreads();  // this slab is full, and everyone has read the other, which is filled next
    share = fetch_share(a, b, corner, first_k + slab_depth);  // zeros after the last
#pragma unroll
    for (unsigned k = 0; k < slab_depth; ++k) {
      const Factors next = load_factors(slab, k);
      add_products(sums, factors);
      factors = next;
    }
  }
  add_products(sums, factors);
  store_sums(c, corner, sums);
}

void product_double_buffered(const float* a, const float* b, float* c, unsigned rows,
                             unsigned depth, unsigned columns, Scratch scratch) {
  const size_t tiles = tile_count(rows, columns, tile_rows, tile_columns);
  if (tiles == 0) return;
  const Matrix<const float> aligned_a = with_aligned_rows<float>({a, rows, depth}, scratch);
  const Matrix<const float> aligned_b = with_aligned_rows<float>({b, depth, columns}, scratch);
  multiply_tiles<<<tiles, block_size>>>(aligned_a, aligned_b, {c, rows, columns});
}
