// Puts the entries that a selection leaves in order. No two are equal, so an entry's place is
// simply the number of entries larger than it.
//
// Taught in step 8.3d: rank_entries, sort_tiles as rank_entries.
// Taught in step 8.3f: merge_runs, sort_descending as merge_until_sorted.
#pragma once

#include <utility>

#include "entry.cuh"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"
#include "support/scratch.hpp"

constexpr unsigned sort_tile_size = 256;
constexpr unsigned most_to_rank = 1024;  // ranking takes k * k comparisons, but only one launch

// A warp for each entry compares it with all the others, and writes it to its place in the answer.
__global__ void rank_entries(const float* values, const Entry* entries, unsigned k,
                             unsigned* indices, float* top_values, size_t* found) {
  __shared__ Entry all[most_to_rank];
  const unsigned warp = (blockIdx.x * blockDim.x + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
#pragma unroll
  for (unsigned first = 0; first < most_to_rank; first += sort_tile_size) {
    if (first + threadIdx.x < k) all[first + threadIdx.x] = entries[first + threadIdx.x];
  }
  __syncthreads();  // all entries are here before anyone compares with them

  if (warp >= k) return;
  const Entry own = all[warp];
  const float value = values[index_of(own)];  // the entry has lost the sign of a zero
  unsigned larger = 0;
  unsigned numbers = 0;
  for (unsigned other = lane; other < k; other += warp_size) {
    const Entry entry = all[other];
    larger += entry > own;
    numbers += is_number(entry);
  }
  const unsigned place = warp_reduce(larger, Sum{});
  numbers = warp_reduce(numbers, Sum{});
  if (lane != 0) return;
  indices[place] = index_of(own);
  top_values[place] = value;
  if (place == 0) *found = numbers;
}

__global__ void sort_tiles(Entry* entries, size_t count) {
  __shared__ Entry tile[sort_tile_size];
  const size_t begin = size_t{blockIdx.x} * sort_tile_size;
  const unsigned size = min(count - begin, size_t{sort_tile_size});
  if (threadIdx.x < size) tile[threadIdx.x] = entries[begin + threadIdx.x];
  __syncthreads();  // the whole tile is read before anyone compares with it or overwrites it

  if (threadIdx.x >= size) return;
  const Entry own = tile[threadIdx.x];
  unsigned larger = 0;
  for (unsigned other = 0; other < size; ++other) larger += tile[other] > own;
  entries[begin + larger] = own;
}

// Merges each pair of neighbouring sorted runs of `width` entries. `width` is a power of two.
__global__ void merge_runs(const Entry* entries, size_t count, size_t width, Entry* merged) {
  const size_t position = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (position >= count) return;
  const Entry own = entries[position];

  const size_t other_run = (position & ~(width - 1)) ^ width;
  size_t low = other_run;
  size_t high = min(other_run + width, count);
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (entries[middle] > own) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  merged[(position & ~width) + (low - other_run)] = own;
}

// Returns the entries in descending order, in `entries` or in scratch memory.
inline const Entry* sort_descending(Entry* entries, size_t count, Scratch& scratch) {
  if (count == 0) return entries;
  const size_t blocks = ceil_div(count, sort_tile_size);
  Entry* merged = scratch.take<Entry>(count);
  sort_tiles<<<blocks, sort_tile_size>>>(entries, count);
  for (size_t width = sort_tile_size; width < count; width *= 2) {
    merge_runs<<<blocks, sort_tile_size>>>(entries, count, width, merged);
    std::swap(entries, merged);
  }
  return entries;
}

// Turns the `k` largest entries, in any order, into a step's results.
inline void sort_and_write_answer(const float* values, Entry* entries, size_t k, unsigned* indices,
                                  float* top_values, size_t* found, Scratch& scratch) {
  if (k == 0 || k > most_to_rank) {
    return write_answer(values, sort_descending(entries, k, scratch), k, indices, top_values,
                        found);
  }
  rank_entries<<<ceil_div(k * warp_size, sort_tile_size), sort_tile_size>>>(
      values, entries, k, indices, top_values, found);
}
