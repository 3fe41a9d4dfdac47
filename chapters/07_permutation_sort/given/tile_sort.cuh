// Given to step 4: the stable pass of step 3, done by one block on a tile in shared memory.
#pragma once

#include "radix_digits.cuh"
#include "support/block_scan.cuh"

constexpr unsigned sort_block_size = digit_values;  // thread d keeps the books of digit d
constexpr unsigned sort_warps = sort_block_size / warp_size;
constexpr unsigned sort_blocks_per_multiprocessor = 4;
constexpr unsigned entries_per_thread = 18;  // as many as four blocks have registers for
constexpr unsigned tile_size = sort_block_size * entries_per_thread;

using ThreadEntries = Entry[entries_per_thread];

// Lives in shared memory.
struct Tile {
  Entry entries[tile_size];
  unsigned next_place[sort_warps][digit_values];  // where a warp puts its next entry of a digit
};

// The entries of one digit within a sorted tile.
struct DigitRun {
  unsigned start;
  unsigned length;
};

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

// What __match_any_sync returns. That takes longer the more different digits the warp holds, and
// one ballot for each bit does not.
__device__ inline unsigned lanes_with_same_digit(unsigned digit) {
  unsigned different = 0;
#pragma unroll
  for (unsigned bit = 0; bit < digit_bits; ++bit) {
    const bool clear = (digit & (1U << bit)) == 0;
    const unsigned lanes_clear = __ballot_sync(all_lanes, clear);
    different |= clear ? ~lanes_clear : lanes_clear;
  }
  return ~different;
}

// The whole block must call it, after plan_tile. It writes tile.entries, stably sorted by the
// pass's digit. The caller needs a barrier before reading them.
__device__ inline void fill_tile(Tile& tile, const ThreadEntries& entries, unsigned pass) {
  const unsigned lane = threadIdx.x % warp_size;
  unsigned* next_place = tile.next_place[threadIdx.x / warp_size];
#pragma unroll
  for (const Entry& entry : entries) {
    const unsigned digit = digit_of(entry.key, pass);
    const unsigned peers = lanes_with_same_digit(digit);
    const unsigned earlier_peers = __popc(peers & ((1U << lane) - 1));

    unsigned first_place = 0;
    if (earlier_peers == 0) first_place = atomicAdd(&next_place[digit], __popc(peers));
    tile.entries[__shfl_sync(all_lanes, first_place, __ffs(peers) - 1) + earlier_peers] = entry;
    __syncwarp();  // these places are taken before the next 32 entries take theirs
  }
}

// Input that fits one tile never has to leave shared memory, and one launch does all the passes.
template <typename Key>
__global__ void sort_one_tile(const Key* keys, size_t rows, unsigned* order) {
  __shared__ Tile tile;
  ThreadEntries entries;
  load_tile(keys, 0, rows, entries);
#pragma unroll 1
  for (unsigned pass = 0; pass < pass_count; ++pass) {
    plan_tile(tile, entries, pass);
    fill_tile(tile, entries, pass);
    __syncthreads();  // the tile is full before it is read
    load_tile(tile.entries, 0, tile_size, entries);
  }
  for (unsigned place = threadIdx.x; place < rows; place += sort_block_size) {
    order[place] = tile.entries[place].row;
  }
}
