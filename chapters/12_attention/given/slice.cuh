// A row in the registers of a team, and the team's reduction.
//
// Taught in step 12.2b: Slice, shuffle_xor, team_reduce.
#pragma once

#include <cstring>

#include "teams.cuh"

// One thread's share of one chunk of a row. Chunk c begins at column c * Team::chunk_size.
template <typename Team>
struct Slice {
  float items[Team::items];
  unsigned first;  // the column of items[0]; each further item lies Team::threads columns later

  __device__ bool is_inside(unsigned item, unsigned columns) const {
    return first + item * Team::threads < columns;
  }

  // Sets `first` and the items. Those that lie beyond the end of the row get `padding`.
  __device__ void load(const float* row, unsigned columns, unsigned chunk, float padding) {
    first = chunk * Team::chunk_size + threadIdx.x % Team::threads;
    const float* own = row + first;  // one address serves all items, with constant offsets
#pragma unroll
    for (unsigned item = 0; item < Team::items; ++item) {
      items[item] = is_inside(item, columns) ? own[item * Team::threads] : padding;
    }
  }

  // Writes transform(item, its column in the row) for the items that lie inside the row.
  template <typename Transform>
  __device__ void store(float* row, unsigned columns, Transform transform) const {
#pragma unroll
    for (unsigned item = 0; item < Team::items; ++item) {
      const size_t column = size_t{first} + item * Team::threads;
      if (is_inside(item, columns)) row[column] = transform(items[item], column);
    }
  }
};

// __shfl_xor_sync for any plain struct of 4-byte words.
template <typename T>
__device__ T shuffle_xor(T value, unsigned distance) {
  unsigned words[sizeof(T) / sizeof(unsigned)];
  memcpy(words, &value, sizeof(T));
  for (unsigned& word : words) word = __shfl_xor_sync(all_lanes, word, distance);
  memcpy(&value, words, sizeof(T));
  return value;
}

// Combines one value from each thread of a team, in any order, and gives all of them the result.
// `Threads` is a power of two. Up to 32, a warp holds whole teams, and all of its lanes call this.
// Above 32 the team is the block, and a kernel may call this only once.
template <unsigned Threads, typename T, typename Combine>
__device__ T team_reduce(T value, Combine combine) {
  if constexpr (Threads <= warp_size) {
#pragma unroll
    for (unsigned distance = 1; distance < Threads; distance *= 2) {
      value = combine(value, shuffle_xor(value, distance));
    }
    return value;
  } else {
    constexpr unsigned warps = Threads / warp_size;
    __shared__ T warp_results[warps];
    value = team_reduce<warp_size>(value, combine);
    if (threadIdx.x % warp_size == 0) warp_results[threadIdx.x / warp_size] = value;
    __syncthreads();  // every warp has reported before any of them collects
    return team_reduce<warps>(warp_results[threadIdx.x % warps], combine);
  }
}
