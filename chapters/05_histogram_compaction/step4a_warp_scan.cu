// Step 4a: a scan within a warp.
// Step 3 passed its sums through shared memory, with two barriers in each round. The lanes of one
// warp can pass them by shuffles, and need neither.
#include "parts.hpp"
#include "support/grid.cuh"

// All 32 lanes must call it. Each gets the sum of the values of the lanes up to its own.
template <typename T>
__device__ T warp_inclusive_scan(T value) {
  // TODO: scan in rounds, doubling the distance each time.
  return value;
}

template <typename T>
struct BlockScan {
  T before;  // the sum over the threads before this one
  T total;   // the sum over all threads that take part
};

// A row is 32 items, one for each lane. All lanes must call it. Each gets the sum of the weights
// before its own, and the sum of all 32.
__device__ BlockScan<unsigned> scan_row(unsigned weight) {
  // TODO: get both results from one inclusive scan.
  return {0, 0};
}

// The same for weights that are 0 or 1.
__device__ BlockScan<unsigned> scan_row(bool flag) {
  // TODO: get both results without a shuffle.
  return {0, 0};
}

// The rest of the file is given. It tests each function alone, in blocks of two warps.
constexpr unsigned block_size = 2 * warp_size;

__global__ void try_inclusive_scan(const unsigned* values, size_t count, unsigned* sums) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  const unsigned sum = warp_inclusive_scan(index < count ? values[index] : 0U);
  if (index < count) sums[index] = sum;
}

template <typename Weight>
__global__ void try_scan_row(const unsigned* values, size_t count, unsigned* before,
                             unsigned* total) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  const BlockScan<unsigned> row = scan_row(static_cast<Weight>(index < count ? values[index] : 0));
  if (index >= count) return;
  before[index] = row.before;
  total[index] = row.total;
}

static unsigned blocks_for(size_t count) { return grid_size(count, block_size, max_count); }

void scan_each_warp(const unsigned* values, size_t count, unsigned* sums) {
  try_inclusive_scan<<<blocks_for(count), block_size>>>(values, count, sums);
}

void scan_rows_of_weights(const unsigned* values, size_t count, unsigned* before, unsigned* total) {
  try_scan_row<unsigned><<<blocks_for(count), block_size>>>(values, count, before, total);
}

void scan_rows_of_flags(const unsigned* values, size_t count, unsigned* before, unsigned* total) {
  try_scan_row<bool><<<blocks_for(count), block_size>>>(values, count, before, total);
}
