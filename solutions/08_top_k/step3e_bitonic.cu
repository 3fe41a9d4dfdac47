// Step 3e: a bitonic sort of the winners.
// Ranking compares every entry with every other. A sorting network compares fixed pairs instead,
// all the pairs of a stage at once, and needs only 45 stages for 512 entries.
#include "entry.cuh"
#include "parts.hpp"

constexpr unsigned sort_tile_size = bitonic_tile_size;

// The entry of the thread whose number differs from this one's in the bit `distance`. The whole
// block must call it.
__device__ Entry partner_entry(Entry own, unsigned distance) {
  __shared__ Entry tile[sort_tile_size];
  if (distance < warp_size) return __shfl_xor_sync(all_lanes, own, distance);
  tile[threadIdx.x] = own;
  __syncthreads();  // every entry is written before its partner reads it
  const Entry other = tile[threadIdx.x ^ distance];
  __syncthreads();  // and read before the next stage overwrites it
  return other;
}

// Each thread of the block gives one entry. Thread 0 gets the largest back, thread 1 the next.
__device__ Entry bitonic_sort(Entry own) {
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

// The rest is given. It tests your kernel.

void sort_each_tile(const Entry* entries, size_t count, Entry* sorted) {
  if (count == 0) return;
  cudaMemcpyAsync(sorted, entries, count * sizeof(Entry), cudaMemcpyDeviceToDevice);
  sort_tiles<<<ceil_div(count, sort_tile_size), sort_tile_size>>>(sorted, count);
}
