// A cleared sum that each warp adds to, and a plain loop over indices for the strided case.
#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/grid_stride.cuh"
#include "support/operators.cuh"

__global__ void add_selected(const float* values, size_t count, size_t offset, size_t stride,
                             float threshold, double* sum) {
  double mine = 0;
  const auto add = [&](float value, size_t) {
    if (value > threshold) mine += value;
  };
  if (stride == 1) {
    for_each_grid_stride<1>(values + offset, count - offset, add);
  } else {
    const size_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    for (size_t at = offset + thread * stride; at < count; at += gridDim.x * blockDim.x * stride) {
      add(values[at], at);
    }
  }
  mine = warp_reduce(mine, Sum{});
  if (threadIdx.x % warp_size == 0) atomicAdd(sum, mine);
}

void sum_fused(const float* values, size_t count, size_t offset, size_t stride, float threshold,
               double* sum, Scratch) {
  cudaMemsetAsync(sum, 0, sizeof *sum);
  if (offset < count) add_selected<<<5, 128>>>(values, count, offset, stride, threshold, sum);
}
