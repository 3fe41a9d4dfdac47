// The scan of a row: 32 items, one for each lane of a warp. All lanes must call it. Each gets the
// sum of the weights before its own, and the sum of all 32.
//
// Taught in step 5.4a: scan_row.
#pragma once

#include "support/block_scan.cuh"

__device__ inline BlockScan<unsigned> scan_row(unsigned weight) {
  const unsigned through_lane = warp_inclusive_scan(weight);
  return {through_lane - weight, __shfl_sync(all_lanes, through_lane, warp_size - 1)};
}

// Flags need no shuffles: one ballot gives every lane all 32 of them.
__device__ inline BlockScan<unsigned> scan_row(bool flag) {
  const unsigned flags = __ballot_sync(all_lanes, flag);
  const unsigned earlier_lanes = (1U << threadIdx.x % warp_size) - 1;
  return {static_cast<unsigned>(__popc(flags & earlier_lanes)),
          static_cast<unsigned>(__popc(flags))};
}
