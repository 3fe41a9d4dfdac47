// Step 3a: combining equal keys within a warp.
// Atomics on one address take turns. So the lanes that hold the same key, which are called peers,
// first add up their values by shuffles, and only one of them does the atomic.
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned no_key = ~0U;  // the key of a lane that has no row
constexpr unsigned no_lane = warp_size;

// The nearest peer above this lane, or no_lane.
__device__ unsigned next_peer(unsigned peers) {
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned higher_peers = peers & (~1U << lane);
  return higher_peers == 0 ? no_lane : __ffs(higher_peers) - 1;
}

// All 32 lanes must call it. `peers` has a bit for each lane with this lane's key, its own
// included. The lowest of those lanes gets the sum of their values. The others may get anything.
__device__ double sum_of_peers(double value, unsigned peers) {
  // `value` covers the peers from this lane up to just before `next`. Each round doubles them.
  unsigned next = next_peer(peers);
  while (__any_sync(all_lanes, next != no_lane)) {
    const double value_of_next = __shfl_sync(all_lanes, value, next);
    const unsigned next_of_next = __shfl_sync(all_lanes, next, next);
    if (next != no_lane) {
      value += value_of_next;
      next = next_of_next;
    }
  }
  return value;
}

// All 32 lanes must call it. For each key in the warp other than no_key, one lane calls
// add(key, sum), with the sum of all the warp's values that have this key.
template <typename Add>
__device__ void add_once_per_key(unsigned key, double value, Add add) {
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned peers = __match_any_sync(all_lanes, key);
  const double sum = sum_of_peers(value, peers);
  const unsigned lowest_peer = __ffs(peers) - 1;
  if (lane == lowest_peer && key != no_key) add(key, sum);
}

// The rest is given. It tests your functions with one row for each thread.
__global__ void add_by_warps(const int* keys, const double* values, size_t count, double* sums) {
  const size_t row = size_t{blockIdx.x} * block_size + threadIdx.x;
  add_once_per_key(row < count ? keys[row] : no_key, row < count ? values[row] : 0,
                   [=](unsigned key, double sum) { atomicAdd(&sums[key], sum); });
}

void sums_by_peers(const int* keys, const double* values, size_t count, size_t key_count,
                   double* sums) {
  cudaMemsetAsync(sums, 0, key_count * sizeof(*sums));
  if (count > 0)
    add_by_warps<<<ceil_div(count, block_size), block_size>>>(keys, values, count, sums);
}
