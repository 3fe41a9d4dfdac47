// The given walk through one vector, sums in double, atomics, and a launch to finish.
#include <cmath>

#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/grid_stride.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;

__global__ void add_up(const float* left, const float* right, size_t count, double* totals) {
  double own[3] = {};
  for_each_grid_stride(left, count, [&](double a, size_t at) {
    const double b = right[at];
    own[0] += a * b;
    own[1] += a * a;
    own[2] += b * b;
  });
  for (unsigned which = 0; which < 3; ++which) {
    const double sum = warp_reduce(own[which], Sum{});
    if (threadIdx.x % warp_size == 0) atomicAdd(&totals[which], sum);
  }
}

__global__ void finish(const double* totals, float* dot, float* cosine) {
  const double squares = totals[1] * totals[2];
  *dot = totals[0];
  *cosine = squares > 0 ? totals[0] / sqrt(squares) : 0;
}

void dot_and_cosine(const float* left, const float* right, size_t count, float* dot, float* cosine,
                    Scratch scratch) {
  double* totals = scratch.take<double>(3);
  cudaMemsetAsync(totals, 0, 3 * sizeof(double));
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size), 256);
  add_up<<<blocks, block_size>>>(left, right, count, totals);
  finish<<<1, 1>>>(totals, dot, cosine);
}
