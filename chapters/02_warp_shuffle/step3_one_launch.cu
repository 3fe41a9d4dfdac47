// Step 3: one launch, the last block finishing.
// Step 1 launched a second kernel to combine the blocks' results. Here every block draws a
// ticket when it is done, and the block that draws the last one does that work. Nobody waits.
#include <cmath>
#include <cuda/atomic>

#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/grid_stride.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 512;

// 0 when the program starts, and 0 again after every launch.
__device__ unsigned tickets_drawn = 0;

// All threads must call it, once thread 0 has stored the block's maximum.
__device__ bool drew_last_ticket() {
  // TODO: draw one ticket for the block, and tell all of its threads whether that was the last.
  // The last block must be sure to see every maximum. Leave tickets_drawn ready for the next call.
  return false;
}

__global__ void max_of_all(const float* values, size_t count, float* block_maxima, float* maximum) {
  float largest = -INFINITY;
  for_each_grid_stride(values, count,
                       [&](float value, size_t) { largest = fmaxf(largest, value); });
  largest = block_reduce(largest, Max{}, -INFINITY);
  if (gridDim.x == 1) {  // a lone block is the last one, and needs no ticket to know it
    if (threadIdx.x == 0) *maximum = largest;
    return;
  }
  if (threadIdx.x == 0) block_maxima[blockIdx.x] = largest;

  if (!drew_last_ticket()) return;

  // TODO: reduce block_maxima into *maximum. There may be more blocks than this one has threads.
}

void max_one_launch(const float* values, size_t count, float* maximum, Scratch scratch) {
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size),
                                    resident_blocks(max_of_all, block_size));
  max_of_all<<<blocks, block_size>>>(values, count, scratch.take<float>(blocks), maximum);
}
