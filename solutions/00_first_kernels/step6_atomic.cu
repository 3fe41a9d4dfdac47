// Step 6: count with an atomic.
// So far each output had one thread that wrote it. Here all threads add to the same number.
#include "steps.hpp"
#include "support/grid.cuh"

__global__ void count_share(const float* values, size_t count, float threshold,
                            unsigned long long* total) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  unsigned long long found = 0;  // a local variable is this thread's own, so it needs no atomic
  for (size_t index = first; index < count; index += stride) {
    if (values[index] > threshold) ++found;
  }

  atomicAdd(total, found);
}

void count_above(const float* values, size_t count, float threshold, unsigned long long* total) {
  cudaMemset(total, 0, sizeof *total);  // it is queued before the launch, so it is done first
  constexpr unsigned block_size = 256;
  const unsigned blocks = grid_size(count, block_size, resident_blocks(count_share, block_size));
  count_share<<<blocks, block_size>>>(values, count, threshold, total);
}
