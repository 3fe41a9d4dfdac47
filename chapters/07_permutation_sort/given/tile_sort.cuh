// Given to step 4: the stable pass of step 3, done by one block on a tile in shared memory.
//
// Taught in step 7.4b: fill_tile, sort_one_tile.
#pragma once

#include "same_digit.cuh"
#include "tile_plan.cuh"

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
