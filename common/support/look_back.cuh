// The decoupled look-back of step 5.5, for the steps that come after it: a scan across the tiles of
// one kernel. Each tile publishes its own count at once, then adds up its predecessors' counts,
// nearest first, until it meets one that already knows the count of everything up to itself.
#pragma once

#include <cuda/atomic>

#include "support/block_reduce.cuh"
#include "support/scratch.hpp"

// State and count share one word, so a reader sees both or neither, and no fence is needed.
struct TileStatus {
  enum State : unsigned { pending, counts_itself, counts_all_so_far };
  static constexpr unsigned state_bits = 2;
  unsigned long long word;

  __device__ State state() const { return static_cast<State>(word % (1U << state_bits)); }
  __device__ size_t count() const { return word >> state_bits; }
};

// Passed to the kernel by value. Good for one launch.
class TileChain {
 public:
  TileChain(size_t tiles, Scratch& scratch) : words_(scratch.take<unsigned long long>(tiles + 1)) {
    cudaMemsetAsync(words_, 0, (tiles + 1) * sizeof(*words_));
  }

  // The whole block must call it, once. Tiles are numbered in the order in which blocks start, so a
  // block waits only for blocks that are already running. blockIdx makes no such promise.
  __device__ unsigned claim_tile() const {
    __shared__ unsigned tile;
    if (threadIdx.x == 0) tile = atomicAdd(words_, 1ULL);
    __syncthreads();  // the number is written before the other threads read it
    return tile;
  }

  __device__ void publish(unsigned tile, TileStatus::State state, size_t count) const {
    status_of(tile).store(count << TileStatus::state_bits | state, cuda::memory_order_relaxed);
  }

  // Waits until `tile` has published something. Before the first tile there is nothing to count.
  __device__ TileStatus wait_for(int tile) const {
    if (tile < 0) return {TileStatus::counts_all_so_far};
    TileStatus status{};
    while (status.state() == TileStatus::pending) {
      status.word = status_of(tile).load(cuda::memory_order_relaxed);
    }
    return status;
  }

 private:
  using AtomicWord = cuda::atomic_ref<unsigned long long, cuda::thread_scope_device>;
  __device__ AtomicWord status_of(unsigned tile) const { return AtomicWord(words_[tile + 1]); }

  unsigned long long* words_;  // the next tile's number, then a status for each tile
};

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
  const size_t before = warp_reduce(sum, [](size_t a, size_t b) { return a + b; });
  if (lane == 0) chain.publish(tile, TileStatus::counts_all_so_far, before + own_count);
  return before;
}
