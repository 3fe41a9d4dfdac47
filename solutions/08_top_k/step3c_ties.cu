// Step 3c: collecting with ties.
// Round after round fixes the cut from its highest bit downwards, until exactly k entries reach it.
// If values tie at the cut, the rounds go on into the bits of the index.
#include "entry.cuh"
#include "parts.hpp"
#include "support/block_scan.cuh"

constexpr unsigned block_size = most_candidates;
constexpr int digit_bits = 11;  // three digits cover a value, and three more any index

struct Cut {
  Entry lowest;  // at least k entries reach it
  bool exact;    // exactly k do
};

// Given: how many threads of the block hold an entry that reaches `cut`. This is a barrier too.
__device__ unsigned count_reaching(Entry own, Entry cut) { return __syncthreads_count(own >= cut); }

// Given: a simple stand-in for steps 3a and 3b, for a block whose threads hold one entry each. It
// adds the largest digit * 2^shift to `cut` that k entries still reach. All threads must call it.
__device__ Cut one_round(Entry own, Entry cut, int shift, unsigned k) {
  for (int bit = digit_bits - 1; bit >= 0; --bit) {
    const Entry higher = cut + (Entry{1} << bit << shift);
    if (count_reaching(own, higher) >= k) cut = higher;
  }
  return {cut, count_reaching(own, cut) == k};
}

// Returns, in all threads, a cut that exactly k of the block's entries reach. No index has more
// than `used_index_bits` bits, which is 31 at most.
__device__ Entry find_cut(Entry own, int used_index_bits, unsigned k) {
  Cut cut{no_entry, false};
  int open_bits = 8 * sizeof(Entry);  // the low bits of the cut, which are still undecided
  while (open_bits > 0 && !cut.exact) {
    // No digit is part value and part index.
    const int last_shift = open_bits > index_bits ? index_bits : 0;
    const int shift = max(open_bits - digit_bits, last_shift);
    cut = one_round(own, cut.lowest, shift, k);
    open_bits = shift;
    if (open_bits == index_bits) {
      // Only ties are left. Indices are inverted, so their unused high bits are all ones.
      cut.lowest += ~0U << used_index_bits;
      open_bits = used_index_bits;
    }
  }
  return cut.lowest;
}

// Writes the block's entries that reach the cut to chosen[0], chosen[1] and so on, in any order.
// The whole block must call it.
__device__ void collect(Entry own, Entry cut, Entry* chosen) {
  __shared__ unsigned collected;
  if (threadIdx.x == 0) collected = 0;
  __syncthreads();  // the counter is zero before anyone takes a place
  if (own >= cut) chosen[atomicAdd(&collected, 1U)] = own;
}

// The rest is given. It tests your functions.

__global__ void choose(const Entry* entries, unsigned count, int used_index_bits, unsigned k,
                       Entry* chosen) {
  const Entry own = threadIdx.x < count ? entries[threadIdx.x] : no_entry;
  collect(own, find_cut(own, used_index_bits, k), chosen);
}

void choose_largest(const Entry* entries, unsigned count, int used_index_bits, unsigned k,
                    Entry* chosen) {
  if (k > 0) choose<<<1, block_size>>>(entries, count, used_index_bits, k, chosen);
}
