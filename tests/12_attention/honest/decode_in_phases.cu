// 12.own without an online softmax: all scores go to scratch, and atomics add up the weighted
// values.
#include <cmath>

#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

__global__ void score_keys(const float* query, const float* keys, size_t count, float* scores) {
  __shared__ float own_query[64];
  if (threadIdx.x < 64) own_query[threadIdx.x] = query[threadIdx.x];
  __syncthreads();
  const size_t key = blockIdx.x * 8 + threadIdx.x / 32;
  if (key >= count) return;
  float dot = 0;
  for (unsigned c = threadIdx.x % 32; c < 64; c += 32) dot += own_query[c] * keys[key * 64 + c];
  dot = warp_reduce(dot, Sum{});
  if (threadIdx.x % 32 == 0) scores[key] = dot / 8;
}

__global__ void to_weights(float* scores, size_t count) {
  __shared__ float peak, total;
  float own = -INFINITY;
  for (size_t i = threadIdx.x; i < count; i += blockDim.x) own = fmaxf(own, scores[i]);
  own = block_reduce(own, Max{}, -INFINITY);
  if (threadIdx.x == 0) peak = own;
  __syncthreads();
  own = 0;
  for (size_t i = threadIdx.x; i < count; i += blockDim.x) own += expf(scores[i] - peak);
  own = block_reduce(own, Sum{}, 0.0f);
  if (threadIdx.x == 0) total = own;
  __syncthreads();
  for (size_t i = threadIdx.x; i < count; i += blockDim.x)
    scores[i] = expf(scores[i] - peak) / total;
}

__global__ void add_values(const float* weights, const float* values, size_t count, float* output) {
  float sum = 0;
  for (size_t key = blockIdx.x; key < count; key += gridDim.x)
    sum += weights[key] * values[key * 64 + threadIdx.x];
  atomicAdd(&output[threadIdx.x], sum);
}

void decode(const float* query, const float* keys, const float* values, size_t count, float* output,
            Scratch scratch) {
  cudaMemsetAsync(output, 0, 64 * sizeof(float));
  if (count == 0) return;
  float* scores = scratch.take<float>(count);
  score_keys<<<ceil_div(count, 8), 256>>>(query, keys, count, scores);
  to_weights<<<1, 256>>>(scores, count);
  add_values<<<ceil_div(count, 64), 64>>>(scores, values, count, output);
}
