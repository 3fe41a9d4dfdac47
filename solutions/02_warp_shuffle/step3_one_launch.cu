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
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    cuda::atomic_ref<unsigned, cuda::thread_scope_device> tickets(tickets_drawn);
    // Release: whoever sees our ticket sees our maximum. Acquire: we see those of earlier tickets.
    is_last = tickets.fetch_add(1, cuda::memory_order_acq_rel) == gridDim.x - 1;
    if (is_last) tickets.store(0, cuda::memory_order_relaxed);
  }
  __syncthreads();  // thread 0 has the answer before the others ask for it
  return is_last;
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

  largest = -INFINITY;
  for (unsigned block = threadIdx.x; block < gridDim.x; block += block_size) {
    largest = fmaxf(largest, block_maxima[block]);
  }
  largest = block_reduce(largest, Max{}, -INFINITY);
  if (threadIdx.x == 0) *maximum = largest;
}

void max_one_launch(const float* values, size_t count, float* maximum, Scratch scratch) {
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size),
                                    resident_blocks(max_of_all, block_size));
  max_of_all<<<blocks, block_size>>>(values, count, scratch.take<float>(blocks), maximum);
}
