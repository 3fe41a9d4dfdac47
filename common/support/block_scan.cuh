// A block scan that works within each warp by shuffles, and so needs only one barrier.
//
// Taught in step 5.4a: warp_inclusive_scan.
// Taught in step 5.4b: block_exclusive_scan.
#pragma once

#include <type_traits>

#include "support/grid.cuh"

// All 32 lanes must call it. Each gets the sum of the values of the lanes up to its own.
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

// All threads of a one-dimensional block of whole warps must call it, and all get a result.
// Two calls in one kernel share `warp_totals`, so they need a barrier between them.
template <typename T>
__device__ BlockScan<T> block_exclusive_scan(T value) {
  static_assert(!std::is_same_v<T, bool>, "a sum of bools stops at 1: convert to unsigned first");
  __shared__ T warp_totals[warp_size];
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;

  const T through_lane = warp_inclusive_scan(value);
  if (lane == warp_size - 1) warp_totals[warp] = through_lane;
  __syncthreads();  // every warp has reported before any adds up the reports

  // Every warp scans the reports for itself, which is cheaper than a second barrier.
  const T reported = lane < blockDim.x / warp_size ? warp_totals[lane] : T{0};
  const T through_warp = warp_inclusive_scan(reported);
  const T before_warp = __shfl_sync(all_lanes, through_warp - reported, warp);
  return {before_warp + through_lane - value, __shfl_sync(all_lanes, through_warp, warp_size - 1)};
}
