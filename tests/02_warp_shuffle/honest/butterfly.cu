// Butterfly shuffles, scalar loads, and an operator that is chosen at run time.
#include <cmath>

#include "steps.hpp"

__device__ float apply(Operator op, float left, float right) {
  if (op == Operator::sum) return left + right;
  return op == Operator::max ? fmaxf(left, right) : fminf(left, right);
}

__global__ void reduce_part(const float* in, size_t count, Operator op, float neutral, float* out) {
  __shared__ float per_warp[4];
  float mine = neutral;
  for (size_t at = blockIdx.x * 128 + threadIdx.x; at < count; at += gridDim.x * 128) {
    mine = apply(op, mine, in[at]);
  }
  for (int bit = 1; bit < 32; bit <<= 1) mine = apply(op, mine, __shfl_xor_sync(~0u, mine, bit));
  if (threadIdx.x % 32 == 31) per_warp[threadIdx.x / 32] = mine;
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (int warp = 1; warp < 4; ++warp) mine = apply(op, mine, per_warp[warp]);
  out[blockIdx.x] = mine;
}

void reduce_shuffle(const float* values, size_t count, Operator op, float* result,
                    Scratch scratch) {
  const float neutral = op == Operator::sum ? 0 : op == Operator::max ? -INFINITY : INFINITY;
  float* partial = scratch.take<float>(3);
  reduce_part<<<3, 128>>>(values, count, op, neutral, partial);
  reduce_part<<<1, 128>>>(partial, 3, op, neutral, result);
}
