// The decoupled look-back: a scan across the tiles of one kernel. Each tile publishes its own count
// at once, then adds up its predecessors' counts, nearest first, until it meets one that already
// knows the count of everything up to itself.
//
// Taught in step 5.5: look_back.
#pragma once

#include "support/block_reduce.cuh"
#include "support/operators.cuh"
#include "support/tile_chain.cuh"

// All 32 lanes of one warp must call it. Lane 0 gives the tile's own count, and gets the sum of the
// counts of all earlier tiles.
__device__ inline size_t look_back(TileChain chain, unsigned tile, size_t own_count) {
  const int lane = threadIdx.x % warp_size;
  if (lane == 0) chain.publish(tile, TileStatus::counts_itself, own_count);

  size_t sum = 0;
  unsigned complete_lanes = 0;
  for (int nearest = static_cast<int>(tile) - 1; complete_lanes == 0; nearest -= warp_size) {
    const TileStatus status = chain.wait_for(nearest - lane);
    complete_lanes = __ballot_sync(all_lanes, status.state() == TileStatus::counts_all_so_far);
    // The nearest complete count already includes the tiles beyond it.
    if (complete_lanes == 0 || lane < __ffs(complete_lanes)) sum += status.count();
  }
  const size_t before = warp_reduce(sum, Sum{});
  if (lane == 0) chain.publish(tile, TileStatus::counts_all_so_far, before + own_count);
  return before;
}
