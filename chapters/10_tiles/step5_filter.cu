// Step 5: a 5x5 filter.
// Step 4 read shared memory once for every term of every sum. Here a thread makes several outputs,
// one below the other, and uses each cell that it reads for up to five of them.
#include "patch.cuh"
#include "steps.hpp"

constexpr unsigned outputs_per_thread = tile_height;  // a whole column of the tile

// TODO: declare the weights in constant memory.

// Adds to sums[i] the output for the tile's cell (i, x).
__device__ void filter_column(const Patch& patch, unsigned x, float (&sums)[outputs_per_thread]) {
  // TODO: read each cell that these outputs need only once.
}

__global__ void __launch_bounds__(block_size)
    filter_tiles(const float* image, size_t rows, size_t columns, float* filtered) {
  // TODO: load the patch, compute this thread's outputs, and store those that the image has.
}

void filter_5x5(const float* image, size_t rows, size_t columns, const float* weights,
                float* filtered) {
  // TODO: copy the weights from the host, and launch a block for each tile.
}
