// The climb without Thrust: a grid-stride loop over the legs, and an atomic for each warp.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

__global__ void add_gains(const float* track, size_t points, double* climb) {
  double mine = 0;
  for (size_t to = 1 + blockIdx.x * blockDim.x + threadIdx.x; to < points;
       to += gridDim.x * blockDim.x) {
    mine += fmax(double{track[3 * to + 2]} - track[3 * to - 1], 0.0);
  }
  mine = warp_reduce(mine, Sum{});
  if (threadIdx.x % warp_size == 0) atomicAdd(climb, mine);
}

void total_climb(const float* track, size_t points, double* climb, Scratch) {
  cudaMemset(climb, 0, sizeof *climb);
  add_gains<<<4, 128>>>(track, points, climb);
}
