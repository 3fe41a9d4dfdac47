// The sizes of step 4 and its parts.
//
// No step teaches this: it holds no code. The lesson says why the sizes are what they are.
#pragma once

#include "matrix.cuh"

constexpr unsigned tile_rows = 128;  // of a block's tile of C
constexpr unsigned tile_columns = 128;
constexpr unsigned slab_depth = 8;

// A thread keeps 128 sums. That takes half of the 255 registers that it may have.
constexpr unsigned thread_rows = 16;
constexpr unsigned thread_columns = 8;
constexpr unsigned block_size = tile_rows * tile_columns / (thread_rows * thread_columns);

// What a tile needs of A and of B for slab_depth values of k.
struct alignas(Quad) Slab {
  // Transposed, so that one wide load gets four rows' values. The 4 spare floats put a[k + 4] into
  // other banks than a[k], since a warp stores into both at once.
  float a[slab_depth][tile_rows + 4];
  float b[slab_depth][tile_columns];
};
