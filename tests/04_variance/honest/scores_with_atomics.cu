// Step 4.fast with two sums from one origin, which the warps add up with atomics.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

__global__ void add_up(const double* values, size_t count, double* sums) {
  const double origin = values[0];
  double sum = 0;
  double squares = 0;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    const double distance = values[i] - origin;
    sum += distance;
    squares += distance * distance;
  }
  sum = warp_reduce(sum, Sum{});
  squares = warp_reduce(squares, Sum{});
  if (threadIdx.x % warp_size == 0) {
    atomicAdd(&sums[0], sum);
    atomicAdd(&sums[1], squares);
  }
}

__global__ void write_scores(const double* values, size_t count, const double* sums,
                             double* scores) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const double mean = sums[0] / count;
  const double variance = sums[1] / count - mean * mean;
  scores[i] = variance > 0 ? (values[i] - values[0] - mean) / sqrt(variance) : 0;
}

void standard_scores(const double* values, size_t count, double* scores, Scratch scratch) {
  if (count == 0) return;
  double* sums = scratch.take<double>(2);
  cudaMemsetAsync(sums, 0, 2 * sizeof(double));
  add_up<<<grid_size(count, 4096, 1024), 256>>>(values, count, sums);
  write_scores<<<ceil_div(count, 256), 256>>>(values, count, sums, scores);
}
