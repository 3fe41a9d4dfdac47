// The sizes of step 4 and its parts.
//
// No step teaches this: it holds no code. The lesson says why the sizes are what they are.
#pragma once

#include "matrix.cuh"

// How a block's threads stand in its tile of C.
constexpr unsigned threads_down = 8;
constexpr unsigned threads_across = 16;
constexpr unsigned block_size = threads_down * threads_across;

// A thread keeps ThreadRows x ThreadColumns sums. Speed is explained in choose_tiling.cuh.
template <unsigned ThreadRows, unsigned ThreadColumns, unsigned SlabDepth, unsigned Speed>
struct TilingOf {
  static constexpr unsigned thread_rows = ThreadRows;
  static constexpr unsigned thread_columns = ThreadColumns;
  static constexpr unsigned tile_rows = threads_down * ThreadRows;
  static constexpr unsigned tile_columns = threads_across * ThreadColumns;
  static constexpr unsigned slab_depth = SlabDepth;
  static constexpr unsigned speed = Speed;
};

// 128 sums take half of the 255 registers that a thread may have. A smaller tile needs a deeper
// slab, so that its arithmetic lasts as long as the wait for the next one.
using LargeTiles = TilingOf<16, 8, 8, 100>;  // 128 x 128
using WideTiles = TilingOf<8, 8, 16, 95>;    // 64 x 128
using MiddleTiles = TilingOf<8, 4, 16, 86>;  // 64 x 64
using SmallTiles = TilingOf<4, 4, 32, 63>;   // 32 x 64

// What a tile needs of A and of B for slab_depth values of k.
template <typename Tiling>
struct alignas(Quad) Slab {
  // Transposed, so that one wide load gets four rows' values. The 4 spare floats put a[k + 4] into
  // other banks than a[k], since a warp stores into both at once.
  float a[Tiling::slab_depth][Tiling::tile_rows + 4];
  float b[Tiling::slab_depth][Tiling::tile_columns];
};
