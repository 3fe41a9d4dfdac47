// Step 3e: a bitonic sort of the winners.
// Ranking compares every entry with every other. A sorting network compares fixed pairs instead,
// all the pairs of a stage at once, and needs only 45 stages for 512 entries.
#include "entry.cuh"
#include "parts.hpp"

constexpr unsigned sort_tile_size = bitonic_tile_size;

// Sorts the sort_tile_size entries of `tile`, in shared memory, in descending order. The whole
// block must call it, after a barrier. Any thread may read the tile when it returns.
__device__ void bitonic_sort(Entry* tile) {
  const unsigned own = threadIdx.x;
  for (unsigned run = 2; run <= sort_tile_size; run *= 2) {
    const bool descending = (own & run) == 0;  // neighbouring runs go in opposite directions
    for (unsigned distance = run / 2; distance > 0; distance /= 2) {
      const unsigned partner = own ^ distance;
      if (own < partner) {
        const Entry first = tile[own];
        const Entry second = tile[partner];
        if ((first < second) == descending) {
          tile[own] = second;
          tile[partner] = first;
        }
      }
      __syncthreads();  // this stage is written before the next one reads it
    }
  }
}

// A block of sort_tile_size threads sorts each tile in place. The last tile may be short.
__global__ void sort_tiles(Entry* entries, size_t count) {
  __shared__ Entry tile[sort_tile_size];
  const size_t index = size_t{blockIdx.x} * sort_tile_size + threadIdx.x;
  tile[threadIdx.x] = index < count ? entries[index] : no_entry;  // the padding sinks to the end
  __syncthreads();  // the tile is full before anyone compares
  bitonic_sort(tile);
  if (index < count) entries[index] = tile[threadIdx.x];
}

// The rest is given. It tests your kernel.

void sort_each_tile(const Entry* entries, size_t count, Entry* sorted) {
  if (count == 0) return;
  cudaMemcpyAsync(sorted, entries, count * sizeof(Entry), cudaMemcpyDeviceToDevice);
  sort_tiles<<<ceil_div(count, sort_tile_size), sort_tile_size>>>(sorted, count);
}
