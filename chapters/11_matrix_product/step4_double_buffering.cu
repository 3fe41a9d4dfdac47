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
  __shared__ Slab<Tiling> slabs[2];
  const Corner corner = corner_of_tile(c, Tiling::tile_rows, Tiling::tile_columns);
  ThreadSums<Tiling> sums = {};

  // TODO: load the first slab. Then multiply each slab while you load the next into the other
  // place.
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
