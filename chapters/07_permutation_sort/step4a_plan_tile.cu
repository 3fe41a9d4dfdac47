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
  // TODO: fill all of `entries`.
}

// The whole block must call it. Think of the tile, with its padding, as sorted stably by the digit
// of `pass`. Thread d gets the run of digit d. tile.next_place[w][d] becomes the place where warp
// w's entries of digit d begin, and any thread may read it as soon as the function returns.
__device__ DigitRun plan_tile(Tile& tile, const ThreadEntries& entries, unsigned pass) {
  // TODO: count each warp's digits. tile.next_place holds garbage at first.

  // TODO: find the length and the start of this thread's run.

  // TODO: share the run out among the warps.
  return {0, 0};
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
