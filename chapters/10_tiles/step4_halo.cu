// Step 4: a stencil with a halo.
// A transpose uses each value once. An average uses it 2 * radius + 1 times, so a block loads its
// tile and the values on both sides of it, the halo, only once.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned tile_size = 4 * block_size;  // the longer the tile, the less the halo matters

__global__ void average_tiles(const float* values, size_t count, unsigned radius, float* averages) {
  // TODO: load this block's tile and its halo into shared memory, and compute the tile's averages.
}

void moving_average(const float* values, size_t count, unsigned radius, float* averages) {
  // TODO: launch a block for each tile, with enough shared memory for this radius.
}
