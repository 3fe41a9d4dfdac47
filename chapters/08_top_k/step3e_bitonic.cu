// Step 3e: a bitonic sort of the winners.
// Ranking compares every entry with every other. A sorting network compares fixed pairs instead,
// all the pairs of a stage at once, and needs only 45 stages for 512 entries.
#include "entry.cuh"
#include "parts.hpp"

constexpr unsigned sort_tile_size = bitonic_tile_size;

// The entry of the thread whose number differs from this one's in the bit `distance`. The whole
// block must call it.
__device__ Entry partner_entry(Entry own, unsigned distance) {
  // TODO: shuffle within a warp, and go through shared memory between warps.
  return own;
}

// Each thread of the block gives one entry. Thread 0 gets the largest back, thread 1 the next.
__device__ Entry bitonic_sort(Entry own) {
  // TODO: for runs of 2, 4, 8 and so on, compare with partners at ever smaller distances.
  return own;
}

// A block of sort_tile_size threads sorts each tile in place. The last tile may be short.
__global__ void sort_tiles(Entry* entries, size_t count) {
  // TODO: give each thread an entry, sort them, and write them back.
}

// The rest is given. It tests your kernel.

void sort_each_tile(const Entry* entries, size_t count, Entry* sorted) {
  if (count == 0) return;
  cudaMemcpyAsync(sorted, entries, count * sizeof(Entry), cudaMemcpyDeviceToDevice);
  sort_tiles<<<ceil_div(count, sort_tile_size), sort_tile_size>>>(sorted, count);
}
