// Step 4b: a block scan made of warp scans.
// Step 3 needed 16 barriers for 256 values. Here each warp scans its own values, and only the
// warps' totals go through shared memory.
#include <type_traits>

#include "parts.hpp"
#include "support/grid.cuh"

// From step 4a. All 32 lanes must call it. Each gets the sum over the lanes up to its own.
template <typename T>
__device__ T warp_inclusive_scan(T value) {
  const unsigned lane = threadIdx.x % warp_size;
  for (unsigned distance = 1; distance < warp_size; distance *= 2) {
    const T earlier = __shfl_up_sync(all_lanes, value, distance);
    if (lane >= distance) value += earlier;
  }
  return value;
}

template <typename T>
struct BlockScan {
  T before;  // the sum over the threads before this one
  T total;   // the sum over the whole block
};

// All threads of a one-dimensional block of 1 to 32 whole warps must call it, and all get both
// results. A caller that calls it twice puts a barrier between the calls.
template <typename T>
__device__ BlockScan<T> block_exclusive_scan(T value) {
  static_assert(!std::is_same_v<T, bool>, "a sum of bools stops at 1: convert to unsigned first");
  // TODO: scan within each warp, and let the other warps know this warp's total.

  // TODO: find the sum over the earlier warps, and the sum over all warps.
  return {T{0}, T{0}};
}

// The rest of the file is given. Each block scans its own values, and every thread writes down what
// it was told.
__global__ void try_block_scan(const unsigned* values, size_t count, unsigned* before,
                               unsigned* total) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const BlockScan<unsigned> scanned = block_exclusive_scan(index < count ? values[index] : 0U);
  if (index >= count) return;
  before[index] = scanned.before;
  total[index] = scanned.total;
}

void scan_each_block(const unsigned* values, size_t count, unsigned block_size, unsigned* before,
                     unsigned* total) {
  const unsigned blocks = grid_size(count, block_size, max_count);
  try_block_scan<<<blocks, block_size>>>(values, count, before, total);
}
