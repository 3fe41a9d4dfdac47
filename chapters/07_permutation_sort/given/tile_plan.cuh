// Loads a tile into registers, and works out where each warp's entries of each digit belong in it.
//
// Taught in step 7.4a: load_tile, plan_tile.
#pragma once

#include "support/block_scan.cuh"
#include "tile_layout.cuh"

// Each warp takes a strip of the tile that begins at `first`, 32 neighbours at a time. The padding
// past `rows` has the largest key and comes last, so a stable sort leaves it last.
template <typename Source>
__device__ void load_tile(const Source* source, size_t first, size_t rows, ThreadEntries& entries) {
  const unsigned strip = threadIdx.x / warp_size * warp_size * entries_per_thread;
  const size_t own_first = first + strip + threadIdx.x % warp_size;
  const bool whole = first + tile_size <= rows;
#pragma unroll
  for (unsigned item = 0; item < entries_per_thread; ++item) {
    const size_t index = own_first + item * warp_size;
    entries[item] = whole || index < rows ? load_entry(source, index) : Entry{~0U, 0};
  }
}

// The whole block must call it. It sets up tile.next_place, and thread d gets the run of digit d.
__device__ inline DigitRun plan_tile(Tile& tile, const ThreadEntries& entries, unsigned pass) {
  unsigned* warp_counts = tile.next_place[threadIdx.x / warp_size];
  for (unsigned group = 0; group < digit_values; group += warp_size) {
    warp_counts[group + threadIdx.x % warp_size] = 0;
  }
  __syncwarp();  // the warp's counts are zero before any lane adds to them
#pragma unroll
  for (const Entry& entry : entries) atomicAdd(&warp_counts[digit_of(entry.key, pass)], 1U);
  __syncthreads();  // every warp has counted before the counts are added up

  const unsigned digit = threadIdx.x;
  unsigned length = 0;
  for (const auto& counts : tile.next_place) length += counts[digit];
  const unsigned start = block_exclusive_scan(length).before;

  unsigned place = start;
  for (auto& counts : tile.next_place) {
    const unsigned count = counts[digit];
    counts[digit] = place;
    place += count;
  }
  __syncthreads();  // the places are ready before any warp takes one
  return {start, length};
}
