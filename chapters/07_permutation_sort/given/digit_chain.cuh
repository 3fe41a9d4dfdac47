// Given to step 4: the look-back of chapter 5, run for all 256 digits at once, a thread for each.
//
// Taught in step 7.4c: count_all_digits.
// Taught in step 7.4d: DigitChain.
#pragma once

#include <cuda/atomic>

#include "radix_digits.cuh"
#include "support/block_scan.cuh"
#include "support/grid_stride.cuh"
#include "support/scratch.hpp"

// Sorting moves keys but does not change them, so one read gives the histograms of all passes.
template <typename Key>
__global__ void count_all_digits(const Key* keys, size_t rows, unsigned* digit_totals) {
  __shared__ unsigned counts[pass_count * digit_values];
  counts[threadIdx.x] = 0;
  __syncthreads();  // the counts are zero before anyone adds to them

  for_each_grid_stride<2>(keys, rows, [&](Key key, size_t) {
    const unsigned bits = to_ordered_bits(key);
    for (unsigned pass = 0; pass < pass_count; ++pass) {
      atomicAdd(&counts[pass * digit_values + digit_of(bits, pass)], 1U);
    }
  });
  __syncthreads();  // the block has finished counting before its counts are handed in
  if (counts[threadIdx.x] != 0) atomicAdd(&digit_totals[threadIdx.x], counts[threadIdx.x]);
}

// Passed to the kernels by value. Good for one sort. A block has a thread for each digit, and all
// of them must make each call.
class DigitChain {
 public:
  template <typename Key>
  DigitChain(const Key* keys, size_t rows, unsigned tiles, Scratch& scratch) : tiles_(tiles) {
    constexpr unsigned bins = pass_count * digit_values;
    const size_t words = size_t{bins} * tiles + bins + pass_count;
    statuses_ = scratch.take<unsigned>(words);  // in one piece, so that one call clears it all
    digit_totals_ = statuses_ + size_t{bins} * tiles;
    next_tiles_ = digit_totals_ + bins;
    cudaMemsetAsync(statuses_, 0, words * sizeof(unsigned));

    const unsigned blocks = grid_size(rows, elements_per_round<Key, 2>(bins),
                                      resident_blocks(count_all_digits<Key>, bins));
    count_all_digits<<<blocks, bins>>>(keys, rows, digit_totals_);
  }

  // Tiles are numbered as blocks start, so a block waits only for blocks that are running.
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

  // The place in the whole output of the tile's first entry with this thread's digit.
  __device__ unsigned find_place(unsigned pass, unsigned tile, unsigned count) const {
    const unsigned place = tile == 0 ? count_smaller_digits(pass) : look_back(pass, tile);
    status_of(pass, tile).store(counts_all_so_far | (place + count), cuda::memory_order_relaxed);
    return place;
  }

 private:
  // State and count share one word, so no fence is needed. A word of 0 is not published yet.
  static constexpr unsigned counts_all_so_far = 1U << 31;
  static constexpr unsigned counts_itself = 1U << 30;
  static constexpr unsigned count_mask = counts_itself - 1;
  static constexpr int window = 4;  // statuses asked for together, to wait for them only once

  using AtomicWord = cuda::atomic_ref<unsigned, cuda::thread_scope_device>;
  __device__ AtomicWord status_of(unsigned pass, unsigned tile) const {
    return AtomicWord(statuses_[(pass * tiles_ + tile) * digit_values + threadIdx.x]);
  }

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
  unsigned* statuses_;      // by pass, tile and digit
  unsigned* digit_totals_;  // by pass and digit
  unsigned* next_tiles_;    // by pass
};
