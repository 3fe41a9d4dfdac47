// A fixed grid in which each block takes one stretch of the vectors, and one thread both ends.
#include <cmath>
#include <cstdint>

#include "steps.hpp"

constexpr unsigned threads = 128;
constexpr unsigned blocks = 6;

__global__ void reduce_stretch(const float* in, size_t count, float* out) {
  __shared__ float slots[threads];
  size_t begin = 0;
  while (begin < count && reinterpret_cast<uintptr_t>(in + begin) % 16 != 0) ++begin;
  const size_t quads = (count - begin) / 4;
  const size_t stretch = quads / gridDim.x + 1;

  float best = -INFINITY;
  const size_t stop = min(quads, (blockIdx.x + 1) * stretch);
  for (size_t quad = blockIdx.x * stretch + threadIdx.x; quad < stop; quad += threads) {
    const float4& four = reinterpret_cast<const float4*>(in + begin)[quad];
    best = fmaxf(fmaxf(fmaxf(fmaxf(best, four.x), four.y), four.z), four.w);
  }
  slots[threadIdx.x] = best;
  __syncthreads();
  if (threadIdx.x != 0) return;

  for (const float slot : slots) best = fmaxf(best, slot);
  for (size_t at = 0; at < begin; ++at) best = fmaxf(best, in[at]);
  for (size_t at = begin + 4 * quads; at < count; ++at) best = fmaxf(best, in[at]);
  out[blockIdx.x] = best;
}

void max_grid_stride(const float* values, size_t count, float* maximum, Scratch scratch) {
  float* partial = scratch.take<float>(blocks);
  reduce_stretch<<<blocks, threads>>>(values, count, partial);
  reduce_stretch<<<1, threads>>>(partial, blocks, maximum);
}
