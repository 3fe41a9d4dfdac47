// Step 3a: combining equal keys within a warp.
// Atomics on one address take turns. So the lanes that hold the same key, which are called peers,
// first add up their values by shuffles, and only one of them does the atomic.
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned no_key = ~0U;  // the key of a lane that has no row

// All 32 lanes must call it. `peers` has a bit for each lane with this lane's key, its own
// included. The lowest of those lanes gets the sum of their values. The others may get anything.
__device__ double sum_of_peers(double value, unsigned peers) {
  // TODO: add up each group of peers, in at most five rounds.
  return value;
}

// All 32 lanes must call it. For each key in the warp other than no_key, one lane calls
// add(key, sum), with the sum of all the warp's values that have this key.
template <typename Add>
__device__ void add_once_per_key(unsigned key, double value, Add add) {
  // TODO: find this lane's peers, add up their values, and let one of them pass the sum on.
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
