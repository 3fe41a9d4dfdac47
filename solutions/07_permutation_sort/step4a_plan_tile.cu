// Step 4a: load and plan a tile.
// Step 3 kept its table of places in global memory. Here a block holds a tile in registers, and
// makes such a table for its own eight warps, in shared memory.
#include "parts.hpp"
#include "support/block_scan.cuh"
#include "tile_layout.cuh"

// Loads this thread's share of the tile that begins at row `first`, with load_entry. Warp w takes
// the w-th strip of 32 * entries_per_thread rows, 32 neighbours at a time. From row `rows` on there
// is only padding, which has the key ~0U and any row.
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

// The whole block must call it. Think of the tile, with its padding, as sorted stably by the digit
// of `pass`. Thread d gets the run of digit d. tile.next_place[w][d] becomes the place where warp
// w's entries of digit d begin, and any thread may read it as soon as the function returns.
__device__ DigitRun plan_tile(Tile& tile, const ThreadEntries& entries, unsigned pass) {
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

// The rest of the file is given. It writes out all that the two functions produce.

__global__ void show_plan(const int* keys, size_t first, size_t rows, unsigned pass, unsigned* held,
                          unsigned* runs, unsigned* next_place) {
  __shared__ Tile tile;
  ThreadEntries entries{};
  load_tile(keys, first, rows, entries);
  const DigitRun run = plan_tile(tile, entries, pass);

  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;
  for (unsigned digit = lane; digit < digit_values; digit += warp_size) {
    next_place[warp * digit_values + digit] = tile.next_place[warp][digit];
  }
  runs[2 * threadIdx.x] = run.start;
  runs[2 * threadIdx.x + 1] = run.length;
  for (unsigned item = 0; item < entries_per_thread; ++item) {
    held[2 * (threadIdx.x * entries_per_thread + item)] = entries[item].key;
    held[2 * (threadIdx.x * entries_per_thread + item) + 1] = entries[item].row;
  }
}

void load_and_plan(const int* keys, size_t first, size_t rows, unsigned pass, unsigned* held,
                   unsigned* runs, unsigned* next_place) {
  show_plan<<<1, sort_block_size>>>(keys, first, rows, pass, held, runs, next_place);
}
