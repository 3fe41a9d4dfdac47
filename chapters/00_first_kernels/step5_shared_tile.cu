// Step 5: reverse a tile through shared memory.
// So far each thread worked alone. Here one thread loads a value, and another thread stores it.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned tile_size = 256;  // a block has one tile, and a thread for each of its slots

__global__ void reverse_each_tile(const float* values, size_t count, float* reversed) {
  // TODO: declare the tile in shared memory.
  // Work out where this block's tile begins in the array, and how many values it has.

  // TODO: copy this thread's value into the tile, and wait until the whole tile is there.

  // TODO: fill this thread's place in `reversed` from the opposite slot of the tile.
}

void reverse_tiles(const float* values, size_t count, float* reversed) {
  if (count == 0) return;  // a launch of no blocks is an error
  reverse_each_tile<<<ceil_div(count, tile_size), tile_size>>>(values, count, reversed);
}
