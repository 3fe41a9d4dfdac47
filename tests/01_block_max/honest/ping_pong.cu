// Two values per thread, a tile in dynamic shared memory, and two buffers that take turns.
#include <cmath>
#include <utility>

#include "steps.hpp"

__global__ void fold(const float* in, size_t count, float* out) {
  extern __shared__ float slots[];
  const unsigned me = threadIdx.x;
  float mine = -INFINITY;
  for (size_t part = 0; part < 2; ++part) {
    const size_t at = (2 * size_t{blockIdx.x} + part) * blockDim.x + me;
    if (at < count && in[at] > mine) mine = in[at];
  }
  slots[me] = mine;
  for (unsigned active = blockDim.x >> 1; active != 0; active >>= 1) {
    __syncthreads();
    if (me < active) slots[me] = mine = fmaxf(mine, slots[me + active]);
  }
  if (me == 0) out[blockIdx.x] = mine;
}

void max_sequential(const float* values, size_t count, float* maximum, Scratch scratch) {
  constexpr size_t threads = 64;
  const auto blocks_for = [](size_t length) { return length / (2 * threads) + 1; };
  float* target = scratch.take<float>(blocks_for(count));
  float* spare = scratch.take<float>(blocks_for(count));
  do {
    const size_t blocks = blocks_for(count);
    fold<<<blocks, threads, threads * sizeof(float)>>>(values, count, target);
    values = target;
    count = blocks;
    std::swap(target, spare);
  } while (count > 1);
  cudaMemcpy(maximum, values, sizeof(float), cudaMemcpyDeviceToDevice);
}
