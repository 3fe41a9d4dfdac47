// Step 5a: how the tiles of one kernel tell each other their counts.
// Step 4 ended a launch whenever blocks had to exchange results. Here they do it while they run,
// through one word of global memory for each tile.
#include <cuda/atomic>

#include "parts.hpp"
#include "support/grid.cuh"

// A state and a count below 2^62. They share one word, so a reader sees both or neither, and no
// fence is needed. A word of 0 means `pending`.
struct TileStatus {
  enum State : unsigned { pending, counts_itself, counts_all_so_far };
  static constexpr unsigned state_bits = 2;
  unsigned long long word;

  __device__ State state() const { return static_cast<State>(word % (1U << state_bits)); }
  __device__ size_t count() const { return word >> state_bits; }
};

// Made on the host, and passed to the kernel by value. Good for one launch.
class TileChain {
 public:
  // All tiles start as `pending`, and the next tile's number as 0.
  TileChain(size_t tiles, Scratch& scratch) : lines_(scratch.take<Line>(tiles + 1)) {
    // A lone tile has nobody to wait for, and reads only what it has written.
    if (tiles > 1) cudaMemsetAsync(lines_, 0, (tiles + 1) * sizeof(Line));
  }

  // The whole block must call it, once, and all of its threads get the same number. Tiles are
  // numbered in the order in which blocks call it, so a block waits only for blocks that are
  // already running.
  __device__ unsigned claim_tile() const {
    __shared__ unsigned tile;
    if (gridDim.x == 1) return 0;
    if (threadIdx.x == 0) tile = atomicAdd(&lines_[0].word, 1ULL);
    __syncthreads();  // the number is written before the other threads read it
    return tile;
  }

  // Replaces the status of `tile`. Other blocks may be reading it at the same moment.
  __device__ void publish(unsigned tile, TileStatus::State state, size_t count) const {
    status_of(tile).store(count << TileStatus::state_bits | state, cuda::memory_order_relaxed);
  }

  // The status of `tile` as it is now, even if that is `pending`.
  __device__ TileStatus peek(unsigned tile) const {
    return {status_of(tile).load(cuda::memory_order_relaxed)};
  }

  // Waits until `tile` has published something. Before the first tile there is nothing to count,
  // so a negative tile gives `counts_all_so_far` with a count of 0.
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

// The rest of the file is given. In the first test, a thread for each tile publishes a status and
// reads it back.
constexpr unsigned block_size = 64;

__global__ void publish_and_peek(TileChain chain, const unsigned* states, const size_t* counts,
                                 size_t tiles, unsigned* states_read, size_t* counts_read) {
  const unsigned tile = blockIdx.x * block_size + threadIdx.x;
  if (tile >= tiles) return;
  const auto state = static_cast<TileStatus::State>(states[tile]);
  if (state != TileStatus::pending) chain.publish(tile, state, counts[tile]);
  const TileStatus status = chain.peek(tile);
  states_read[tile] = status.state();
  counts_read[tile] = status.count();
}

void read_back_statuses(const unsigned* states, const size_t* counts, size_t tiles,
                        unsigned* states_read, size_t* counts_read, Scratch scratch) {
  publish_and_peek<<<grid_size(tiles, block_size, max_count), block_size>>>(
      TileChain(tiles, scratch), states, counts, tiles, states_read, counts_read);
}

// In the second test each block claims a tile, and its last thread passes a running total on.
__global__ void pass_total_on(TileChain chain, const size_t* counts, size_t* starts) {
  const unsigned tile = chain.claim_tile();
  if (threadIdx.x != block_size - 1) return;
  const TileStatus previous = chain.wait_for(static_cast<int>(tile) - 1);
  const bool complete = previous.state() == TileStatus::counts_all_so_far;
  starts[tile] = complete ? previous.count() : SIZE_MAX;
  chain.publish(tile, TileStatus::counts_all_so_far, previous.count() + counts[tile]);
}

void starts_by_waiting(const size_t* counts, size_t tiles, size_t* starts, Scratch scratch) {
  if (tiles > 0) pass_total_on<<<tiles, block_size>>>(TileChain(tiles, scratch), counts, starts);
}
