// Step 4d: a look-back for each digit.
// Step 3 scanned a table of counts between two kernels. Here the tiles tell each other their counts
// while they run, in 256 chains side by side. Thread d walks the chain of digit d.
#include <cuda/atomic>

#include "parts.hpp"
#include "radix_digits.cuh"
#include "support/block_scan.cuh"

// Passed to the kernels by value. Good for one sort. A block has a thread for each digit, and all
// of them must make each call.
class DigitChain {
 public:
  // State and count share one word, so no fence is needed. A word of 0 is not published yet.
  static constexpr unsigned counts_all_so_far = 1U << 31;
  static constexpr unsigned counts_itself = 1U << 30;
  static constexpr unsigned count_mask = counts_itself - 1;

  // The statuses and next_tiles must be zero. The totals are those of step 4c.
  DigitChain(unsigned tiles, unsigned* statuses, const unsigned* digit_totals, unsigned* next_tiles)
      : tiles_(tiles), statuses_(statuses), digit_totals_(digit_totals), next_tiles_(next_tiles) {}

  // A tile's status for this thread's digit.
  using AtomicWord = cuda::atomic_ref<unsigned, cuda::thread_scope_device>;
  __device__ AtomicWord status_of(unsigned pass, unsigned tile) const {
    return AtomicWord(statuses_[(pass * tiles_ + tile) * digit_values + threadIdx.x]);
  }

  // Gives all threads the block's tile number. Tiles are numbered as the blocks of this pass start,
  // so a block waits only for blocks that are running.
  __device__ unsigned claim_tile(unsigned pass) const {
    __shared__ unsigned tile;
    if (threadIdx.x == 0) tile = atomicAdd(&next_tiles_[pass], 1U);
    __syncthreads();  // the number is written before the other threads read it
    return tile;
  }

  // Tells later tiles how many entries of this thread's digit the tile holds. The first tile says
  // nothing yet: a look-back must end there, so it publishes only a complete count.
  __device__ void announce(unsigned pass, unsigned tile, unsigned count) const {
    if (tile > 0) status_of(pass, tile).store(counts_itself | count, cuda::memory_order_relaxed);
  }

  // The place in the whole output of the tile's first entry with this thread's digit. It also
  // publishes the place after the tile's last such entry, marked with counts_all_so_far.
  __device__ unsigned find_place(unsigned pass, unsigned tile, unsigned count) const {
    const unsigned place = tile == 0 ? count_smaller_digits(pass) : look_back(pass, tile);
    status_of(pass, tile).store(counts_all_so_far | (place + count), cuda::memory_order_relaxed);
    return place;
  }

 private:
  static constexpr int window = 4;  // statuses asked for together, to wait for them only once

  __device__ unsigned count_smaller_digits(unsigned pass) const {
    return block_exclusive_scan(digit_totals_[pass * digit_values + threadIdx.x]).before;
  }

  __device__ unsigned look_back(unsigned pass, unsigned tile) const {
    unsigned sum = 0;
    for (int nearest = static_cast<int>(tile) - 1;;) {
      unsigned statuses[window];
#pragma unroll
      for (int back = 0; back < window; ++back) {
        statuses[back] = status_of(pass, max(nearest - back, 0)).load(cuda::memory_order_relaxed);
      }
#pragma unroll
      for (const unsigned status : statuses) {
        if (status == 0) break;  // ask again, from this tile on
        sum += status & count_mask;
        if (status & counts_all_so_far) return sum;
        --nearest;
      }
    }
  }

  unsigned tiles_;
  unsigned* statuses_;            // by pass, tile and digit
  const unsigned* digit_totals_;  // by pass and digit
  unsigned* next_tiles_;          // by pass
};

// The rest of the file is given. It replays one prepared moment, and it runs whole chains.

static DigitChain cleared_chain(unsigned tiles, const unsigned* digit_totals, Scratch& scratch) {
  const size_t words = pass_count + size_t{pass_count} * tiles * digit_values;
  unsigned* next_tiles = scratch.take<unsigned>(words);
  cudaMemsetAsync(next_tiles, 0, words * sizeof(unsigned));
  return DigitChain(tiles, next_tiles + pass_count, digit_totals, next_tiles);
}

__global__ void prepare_chain(DigitChain chain, unsigned pass, const unsigned* early) {
  chain.status_of(pass, blockIdx.x).store(early[blockIdx.x * digit_values + threadIdx.x]);
}

// Block 0 plays the tile. Block 1 plays the slow tiles just before it, which publish only now.
// Block 0 may wait for block 1 here, because the launch makes sure that both run at once.
__global__ void play_tile(DigitChain chain, unsigned pass, unsigned tile, const unsigned* late,
                          const unsigned* counts, unsigned* announced, unsigned* places,
                          unsigned* published) {
  const unsigned digit = threadIdx.x;
  if (blockIdx.x == 0) {
    chain.announce(pass, tile, counts[digit]);
    announced[digit] = chain.status_of(pass, tile).load();
    places[digit] = chain.find_place(pass, tile, counts[digit]);
    published[digit] = chain.status_of(pass, tile).load();
    return;
  }
  for (unsigned slow = tile - min(tile, slow_tiles); slow < tile; ++slow) {
    const unsigned word = late[slow * digit_values + digit];
    if (word != 0) chain.status_of(pass, slow).store(word);
  }
}

void replay_tile(unsigned pass, unsigned tile, const unsigned* counts, const unsigned* digit_totals,
                 const unsigned* early, const unsigned* late, unsigned* announced, unsigned* places,
                 unsigned* published, Scratch scratch) {
  DigitChain chain = cleared_chain(tile + 1, digit_totals, scratch);
  if (tile > 0) prepare_chain<<<tile, digit_values>>>(chain, pass, early);
  void* arguments[] = {&chain, &pass, &tile, &late, &counts, &announced, &places, &published};
  cudaLaunchCooperativeKernel<decltype(play_tile)>(play_tile, 2, digit_values, arguments);
}

__global__ void run_pass(DigitChain chain, unsigned pass, const unsigned* counts,
                         unsigned* places) {
  const unsigned tile = chain.claim_tile(pass);
  const unsigned cell = (pass * gridDim.x + tile) * digit_values + threadIdx.x;
  chain.announce(pass, tile, counts[cell]);
  places[cell] = chain.find_place(pass, tile, counts[cell]);
}

void run_chains(unsigned tiles, unsigned passes, const unsigned* counts,
                const unsigned* digit_totals, unsigned* places, Scratch scratch) {
  if (tiles == 0) return;
  const DigitChain chain = cleared_chain(tiles, digit_totals, scratch);
  for (unsigned pass = 0; pass < passes; ++pass) {
    run_pass<<<tiles, digit_values>>>(chain, pass, counts, places);
  }
}
