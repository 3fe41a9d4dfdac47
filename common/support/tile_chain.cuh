// How the tiles of one kernel tell each other their counts, for a look-back.
//
// Taught in step 5.5a: TileStatus, TileChain.
#pragma once

#include <cuda/atomic>

#include "support/grid.cuh"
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
  TileChain(size_t tiles, Scratch& scratch) : lines_(scratch.take<Line>(tiles + 1)) {
    // A lone tile has nobody to wait for, and reads only what it has written.
    if (tiles > 1) cudaMemsetAsync(lines_, 0, (tiles + 1) * sizeof(Line));
  }

  // The whole block must call it, once. Tiles are numbered in the order in which blocks start, so a
  // block waits only for blocks that are already running. blockIdx makes no such promise.
  __device__ unsigned claim_tile() const {
    __shared__ unsigned tile;
    if (gridDim.x == 1) return 0;
    if (threadIdx.x == 0) tile = atomicAdd(&lines_[0].word, 1ULL);
    __syncthreads();  // the number is written before the other threads read it
    return tile;
  }

  __device__ void publish(unsigned tile, TileStatus::State state, size_t count) const {
    status_of(tile).store(count << TileStatus::state_bits | state, cuda::memory_order_relaxed);
  }

  __device__ TileStatus peek(unsigned tile) const {
    return {status_of(tile).load(cuda::memory_order_relaxed)};
  }

  // Waits until `tile` has published something. Before the first tile there is nothing to count.
  __device__ TileStatus wait_for(int tile) const {
    if (tile < 0) return {TileStatus::counts_all_so_far};
    TileStatus status = peek(tile);
    while (status.state() == TileStatus::pending) status = peek(tile);
    return status;
  }

 private:
  // A cache line for each word. Packed together, the words that hundreds of warps are polling would
  // share a few lines, and every store would queue behind those loads.
  struct alignas(128) Line {
    unsigned long long word;
  };

  using AtomicWord = cuda::atomic_ref<unsigned long long, cuda::thread_scope_device>;
  __device__ AtomicWord status_of(unsigned tile) const { return AtomicWord(lines_[tile + 1].word); }

  Line* lines_;  // the next tile's number, then a status for each tile
};
