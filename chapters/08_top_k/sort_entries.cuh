// A merge sort for the few entries that a selection leaves. No two are equal, so an entry's place
// is simply the number of entries larger than it.
#pragma once

#include <utility>

#include "entry.cuh"
#include "support/scratch.hpp"

constexpr unsigned sort_tile_size = 256;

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
