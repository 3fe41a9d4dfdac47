// Step 3d: ranking a few winners.
// The selection leaves its k entries in any order. No two are equal, so an entry's place in the
// answer is simply the number of entries larger than it.
#include "entry.cuh"
#include "parts.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;

// A warp for each of the `k` entries compares it with all the others, and writes its index and its
// value to its place in the answer. `*found` gets the number of entries that are not of NaNs.
__global__ void rank_entries(const float* values, const Entry* entries, unsigned k,
                             unsigned* indices, float* top_values, size_t* found) {
  // TODO: copy the entries to shared memory. There are at most most_winners.

  // TODO: with all lanes of the warp, count the entries that are larger than the warp's own, and
  // those that are numbers. The last block may have warps without an entry.

  // TODO: write the results, each from one thread only.
}

// The rest is given. It tests your kernel.

void rank_winners(const float* values, const Entry* entries, unsigned k, unsigned* indices,
                  float* top_values, size_t* found) {
  rank_entries<<<ceil_div(k * warp_size, block_size), block_size>>>(values, entries, k, indices,
                                                                    top_values, found);
}
