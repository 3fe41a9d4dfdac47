// Puts the entries that a selection leaves in order. No two are equal, so an entry's place is
// simply the number of entries larger than it.
//
// Taught in step 8.3d: rank_entries.
// Taught in step 8.3e: partner_entry, bitonic_sort, sort_tiles.
// Taught in step 8.3f: merge_runs, sort_descending as merge_until_sorted.
#pragma once

#include <utility>

#include "entry.cuh"
#include "support/block_reduce.cuh"
#include "support/early_launch.cuh"
#include "support/operators.cuh"
#include "support/scratch.hpp"

constexpr unsigned sort_tile_size = 1024;
constexpr unsigned sort_block_size = 256;
constexpr unsigned most_to_rank = 2048;  // ranking takes k * k comparisons, but only one launch
constexpr unsigned merge_ways = 4;       // more take fewer launches, but more searches in all

// A warp for each entry compares it with all the others, and writes it to its place in the answer
// if that is one of the first k.
__global__ void rank_entries(const float* values, const Entry* entries, unsigned count, unsigned k,
                             unsigned* indices, float* top_values, size_t* found) {
  __shared__ Entry all[most_to_rank];
  wait_for_earlier_launch();
#pragma unroll
  for (unsigned first = 0; first < most_to_rank; first += sort_block_size) {
    if (first + threadIdx.x < count) all[first + threadIdx.x] = entries[first + threadIdx.x];
  }
  __syncthreads();  // all entries are here before anyone compares with them

  const unsigned warp = (blockIdx.x * blockDim.x + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (warp >= count) return;
  const Entry own = all[warp];
  unsigned larger = 0;
  unsigned numbers = 0;
  for (unsigned other = lane; other < count; other += warp_size) {
    const Entry entry = all[other];
    larger += entry > own;
    numbers += is_number(entry);
  }
  const unsigned place = warp_reduce(larger, Sum{});
  numbers = warp_reduce(numbers, Sum{});
  if (lane != 0 || place >= k) return;
  indices[place] = index_of(own);
  top_values[place] = exact_value_of(own, values);
  if (place == 0) *found = min(numbers, k);
}

// The entry of the thread whose number differs from this one's in the bit `distance`.
__device__ inline Entry partner_entry(Entry own, unsigned distance) {
  __shared__ Entry tile[sort_tile_size];
  if (distance < warp_size) return __shfl_xor_sync(all_lanes, own, distance);
  tile[threadIdx.x] = own;
  __syncthreads();  // every entry is written before its partner reads it
  const Entry other = tile[threadIdx.x ^ distance];
  __syncthreads();  // and read before the next stage overwrites it
  return other;
}

// Each thread of the block gives one entry. Thread 0 gets the largest back, thread 1 the next.
__device__ inline Entry bitonic_sort(Entry own) {
#pragma unroll
  for (unsigned run = 2; run <= sort_tile_size; run *= 2) {
    const bool descending = (threadIdx.x & run) == 0;  // neighbouring runs go opposite ways
#pragma unroll
    for (unsigned distance = run / 2; distance > 0; distance /= 2) {
      const Entry other = partner_entry(own, distance);
      const bool is_first = (threadIdx.x & distance) == 0;
      const bool keeps_larger = is_first == descending;
      if ((other > own) == keeps_larger) own = other;
    }
  }
  return own;
}

// A block of sort_tile_size threads sorts each tile in place. The last tile may be short.
__global__ void sort_tiles(Entry* entries, size_t count) {
  const size_t index = size_t{blockIdx.x} * sort_tile_size + threadIdx.x;
  const Entry sorted = bitonic_sort(index < count ? entries[index] : no_entry);  // padding sinks
  if (index < count) entries[index] = sorted;
}

// Merges each `Ways` neighbouring runs of `width` entries, with a thread for each entry. The runs
// are in descending order, and both numbers are powers of two. The last runs may be short or empty.
template <unsigned Ways>
__global__ void merge_runs(const Entry* entries, unsigned count, unsigned width, Entry* merged) {
  const unsigned position = blockIdx.x * blockDim.x + threadIdx.x;
  if (position >= count) return;
  const Entry own = entries[position];
  const auto is_larger = [=](unsigned other) {
    return (other < count ? entries[other] : 0) > own;  // 0 is below every entry
  };

  // A binary search in each other run. They take their steps together, so their loads overlap.
  unsigned cursors[Ways - 1];
  const unsigned own_run = position & ~(width - 1);
  for (unsigned way = 1; way < Ways; ++way) cursors[way - 1] = own_run ^ (way * width);
  for (unsigned step = width / 2; step > 0; step /= 2) {
    for (unsigned& cursor : cursors) cursor += is_larger(cursor + step - 1) ? step : 0;
  }
  // Each cursor has stayed inside its run, so the entry that it points to may be larger too.
  unsigned place = (position & ~(Ways * width - 1)) + (position - own_run);
  for (const unsigned cursor : cursors) place += (cursor & (width - 1)) + is_larger(cursor);
  merged[place] = own;
}

// Returns the entries in descending order, in `entries` or in scratch memory.
inline const Entry* sort_descending(Entry* entries, size_t count, Scratch& scratch) {
  if (count == 0) return entries;
  Entry* merged = scratch.take<Entry>(count);
  sort_tiles<<<ceil_div(count, sort_tile_size), sort_tile_size>>>(entries, count);
  for (size_t width = sort_tile_size; width < count; width *= merge_ways) {
    merge_runs<merge_ways>
        <<<ceil_div(count, sort_block_size), sort_block_size>>>(entries, count, width, merged);
    std::swap(entries, merged);
  }
  return entries;
}

// Turns the `k` largest of k + `losers` entries, which come in any order, into a step's results.
inline void sort_and_write_answer(const float* values, Entry* entries, size_t k, unsigned* indices,
                                  float* top_values, size_t* found, Scratch& scratch,
                                  size_t losers = 0) {
  const size_t count = k + losers;
  if (k == 0 || count > most_to_rank) {
    return write_answer(values, sort_descending(entries, count, scratch), k, indices, top_values,
                        found);
  }
  launch_early(rank_entries, ceil_div(count * warp_size, sort_block_size), sort_block_size, values,
               entries, count, k, indices, top_values, found);
}
