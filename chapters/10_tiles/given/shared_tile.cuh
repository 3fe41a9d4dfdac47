// Taught in step 10.3a: SharedTile.
#pragma once

#include <cuda_runtime.h>

constexpr unsigned tile_size = 64;

// A tile for shared memory, whose rows and whose columns a warp can both walk without conflicts.
struct SharedTile {
  float cells[tile_size][tile_size + 1];  // the spare cell starts each row one bank further on

  __device__ float& at(unsigned row, unsigned column) { return cells[row][column]; }
};
