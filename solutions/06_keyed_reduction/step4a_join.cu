// Step 4a: the operator of a segmented scan.
// A sum that starts again after each run looks like work for one thread. But it is an ordinary scan
// of pairs, with an operator that is associative. parts.hpp defines the pair, Summary.
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned warps_per_block = block_size / warp_size;

// The summary of two neighbouring stretches. It is associative, but the order matters.
struct Join {
  __device__ Summary operator()(Summary earlier, Summary later) const {
    return {earlier.run_ends + later.run_ends,
            later.run_ends > 0 ? later.open_sum : earlier.open_sum + later.open_sum};
  }
};

__device__ Summary shuffle_up(Summary summary, unsigned distance) {
  return {__shfl_up_sync(all_lanes, summary.run_ends, distance),
          __shfl_up_sync(all_lanes, summary.open_sum, distance)};
}

// All 32 lanes must call it. Each gets the summaries of the lanes from 0 up to its own, joined.
__device__ Summary join_through_lane(Summary own) {
  const unsigned lane = threadIdx.x % warp_size;
  for (unsigned distance = 1; distance < warp_size; distance *= 2) {
    const Summary lower = shuffle_up(own, distance);
    if (lane >= distance) own = Join{}(lower, own);
  }
  return own;
}

// The whole block must call it. Each thread gets the summaries of all the threads before it,
// joined. Thread 0 gets Summary{}.
__device__ Summary join_before_thread(Summary own) {
  __shared__ Summary of_warps[warps_per_block];
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;

  const Summary through_lane = join_through_lane(own);
  if (lane == warp_size - 1) of_warps[warp] = through_lane;
  __syncthreads();  // every warp has reported before a later one reads the report

  Summary before_warp{};
  for (unsigned other = 0; other < warp; ++other) {
    before_warp = Join{}(before_warp, of_warps[other]);
  }
  // A join cannot be undone by subtracting, so take the result of the lane below.
  const Summary before_lane = shuffle_up(through_lane, 1);
  return lane == 0 ? before_warp : Join{}(before_warp, before_lane);
}

// The rest is given. One block scans the summaries, one for each thread.
__global__ void scan_in_block(const Summary* summaries, size_t count, Summary* before) {
  const bool has_one = threadIdx.x < count;
  const Summary joined = join_before_thread(has_one ? summaries[threadIdx.x] : Summary{});
  if (has_one) before[threadIdx.x] = joined;
}

void scan_summaries(const Summary* summaries, size_t count, Summary* before) {
  scan_in_block<<<1, block_size>>>(summaries, count, before);
}
