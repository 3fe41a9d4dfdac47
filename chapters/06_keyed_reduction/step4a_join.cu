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
    // TODO: how many runs end in the two together, and which rows come after the last end?
    return later;
  }
};

// All 32 lanes must call it. Each gets the summaries of the lanes from 0 up to its own, joined.
__device__ Summary join_through_lane(Summary own) {
  // TODO: an inclusive scan of the warp, with Join in place of +.
  return own;
}

// The whole block must call it. Each thread gets the summaries of all the threads before it,
// joined. Thread 0 gets Summary{}.
__device__ Summary join_before_thread(Summary own) {
  // TODO: an exclusive scan of the block.
  return own;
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
