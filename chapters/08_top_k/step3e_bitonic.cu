// Step 3e: a bitonic sort of the winners.
// Ranking compares every entry with every other. A sorting network compares fixed pairs instead,
// all the pairs of a stage at once, and needs only 45 stages for 512 entries.
#include "entry.cuh"
#include "parts.hpp"

constexpr unsigned sort_tile_size = bitonic_tile_size;

// Sorts the sort_tile_size entries of `tile`, in shared memory, in descending order. The whole
// block must call it, after a barrier. Any thread may read the tile when it returns.
__device__ void bitonic_sort(Entry* tile) {
  // TODO: for runs of 2, 4, 8 and so on, compare and swap at ever smaller distances.
}

// A block of sort_tile_size threads sorts each tile in place. The last tile may be short.
__global__ void sort_tiles(Entry* entries, size_t count) {
  // TODO: fill a whole tile in shared memory, sort it, and write the entries back.
}

// The rest is given. It tests your kernel.

void sort_each_tile(const Entry* entries, size_t count, Entry* sorted) {
  if (count == 0) return;
  cudaMemcpyAsync(sorted, entries, count * sizeof(Entry), cudaMemcpyDeviceToDevice);
  sort_tiles<<<ceil_div(count, sort_tile_size), sort_tile_size>>>(sorted, count);
}
