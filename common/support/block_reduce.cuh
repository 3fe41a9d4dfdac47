// Warp and block reductions of any plain struct. They combine the values in the order of their
// threads, so `combine` need only be associative.
//
// Taught in step 2.2a: shuffle_down, warp_reduce, block_reduce.
#pragma once

#include <cstring>

#include "support/grid.cuh"

// __shfl_down_sync for any plain struct: a shuffle moves one register, so go word by word.
template <typename T>
__device__ T shuffle_down(T value, unsigned distance) {
  constexpr size_t word_size = sizeof(unsigned);
  static_assert(sizeof(T) % word_size == 0);
  unsigned words[sizeof(T) / word_size];
  memcpy(words, &value, sizeof(T));
  for (unsigned& word : words) word = __shfl_down_sync(all_lanes, word, distance);
  memcpy(&value, words, sizeof(T));
  return value;
}

// All 32 lanes must call it. Lane 0 gets the result. Neighbours meet first, which keeps the order.
template <typename T, typename Combine>
__device__ T warp_reduce(T value, Combine combine) {
  for (unsigned distance = 1; distance < warp_size; distance *= 2) {
    value = combine(value, shuffle_down(value, distance));
  }
  return value;
}

// All threads of a one-dimensional block of whole warps must call it. Thread 0 gets the result.
// Two calls in one kernel share `warp_results`, so they need a barrier between them.
template <typename T, typename Combine>
__device__ T block_reduce(T value, Combine combine, T identity) {
  __shared__ T warp_results[warp_size];
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;

  value = warp_reduce(value, combine);
  if (lane == 0) warp_results[warp] = value;
  __syncthreads();  // every warp has reported before the first one collects

  if (warp != 0) return value;
  return warp_reduce(lane < blockDim.x / warp_size ? warp_results[lane] : identity, combine);
}
