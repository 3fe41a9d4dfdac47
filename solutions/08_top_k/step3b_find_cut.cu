// Step 3b: finding the cut.
// A round's histogram tells which bin holds the k-th largest entry. A scan from the top bin
// downwards finds that bin, and the cut rises to its start.
#include "parts.hpp"
#include "support/block_scan.cuh"

constexpr unsigned block_size = cut_block_size;
constexpr unsigned bin_count = small_bin_count;
constexpr unsigned bins_per_thread = bin_count / block_size;
static_assert(bins_per_thread * block_size == bin_count);

struct Cut {
  Entry lowest;  // at least k entries reach it
  bool exact;    // exactly k do
};

// Bin b counts the entries from cut + b * 2^shift up to the next bin. All bins together hold at
// least k, and k is at least 1. The whole block must call it, and all threads get the start of the
// highest bin that k entries still reach.
__device__ Cut raise_cut(Entry cut, const unsigned* histogram, int shift, unsigned k) {
  __shared__ Cut raised;
  const unsigned top_bin = bin_count - 1 - threadIdx.x * bins_per_thread;
  unsigned counts[bins_per_thread];
  unsigned own_total = 0;
  for (unsigned step = 0; step < bins_per_thread; ++step) {
    counts[step] = histogram[top_bin - step];
    own_total += counts[step];
  }
  unsigned above = block_exclusive_scan(own_total).before;
  for (unsigned step = 0; step < bins_per_thread; ++step) {
    const unsigned reaching = above + counts[step];
    if (above < k && reaching >= k) {
      raised = {cut + (Entry{top_bin - step} << shift), reaching == k};
    }
    above = reaching;
  }
  __syncthreads();  // one thread has found the cut before the others read it
  return raised;
}

// The rest is given. It tests your function.

__global__ void report_cut(const unsigned* histogram, Entry cut, int shift, unsigned k,
                           Entry* lowest, unsigned* exact) {
  const Cut answer = raise_cut(cut, histogram, shift, k);
  lowest[threadIdx.x] = answer.lowest;
  exact[threadIdx.x] = answer.exact;
}

void cut_from_histogram(const unsigned* histogram, Entry cut, int shift, unsigned k, Entry* lowest,
                        unsigned* exact) {
  report_cut<<<1, block_size>>>(histogram, cut, shift, k, lowest, exact);
}
