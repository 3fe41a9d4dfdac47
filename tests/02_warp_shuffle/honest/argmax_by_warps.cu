// Blocks of one warp, values and indices in separate arrays, and a second launch.
#include <cmath>

#include "steps.hpp"

// Without `in_indices`, a value's index is its place in `in`.
__global__ void best_of_warp(const float* in, const size_t* in_indices, size_t count, float* out,
                             size_t* out_indices) {
  float best = -INFINITY;
  size_t where = no_index;
  const auto offer = [&](float value, size_t index) {
    if (std::isnan(value) || value < best || (value == best && index > where)) return;
    best = value;
    where = index;
  };
  for (size_t at = blockIdx.x * 32 + threadIdx.x; at < count; at += gridDim.x * 32) {
    offer(in[at], in_indices == nullptr ? at : in_indices[at]);
  }
  for (int bit = 1; bit < 32; bit <<= 1) {
    const float value = __shfl_xor_sync(~0u, best, bit);
    offer(value, __shfl_xor_sync(~0u, where, bit));
  }
  if (threadIdx.x == 0) {
    out[blockIdx.x] = best;
    out_indices[blockIdx.x] = where;
  }
}

void argmax(const float* values, size_t count, float* maximum, size_t* index, Scratch scratch) {
  constexpr unsigned blocks = 40;
  float* maxima = scratch.take<float>(blocks);
  size_t* indices = scratch.take<size_t>(blocks);
  best_of_warp<<<blocks, 32>>>(values, nullptr, count, maxima, indices);
  best_of_warp<<<1, 32>>>(maxima, indices, blocks, maximum, index);
}
