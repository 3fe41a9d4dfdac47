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
  __shared__ Entry all[most_winners];
  for (unsigned item = threadIdx.x; item < k; item += block_size) all[item] = entries[item];
  __syncthreads();  // all entries are here before anyone compares with them

  const unsigned warp = (blockIdx.x * block_size + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (warp >= k) return;
  const Entry own = all[warp];
  unsigned larger = 0;
  unsigned numbers = 0;
  for (unsigned other = lane; other < k; other += warp_size) {
    larger += all[other] > own;
    numbers += is_number(all[other]);
  }
  const unsigned place = warp_reduce(larger, Sum{});
  numbers = warp_reduce(numbers, Sum{});
  if (lane != 0) return;
  indices[place] = index_of(own);
  top_values[place] = values[index_of(own)];
  if (place == 0) *found = numbers;
}

// The rest is given. It tests your kernel.

void rank_winners(const float* values, const Entry* entries, unsigned k, unsigned* indices,
                  float* top_values, size_t* found) {
  rank_entries<<<ceil_div(k * warp_size, block_size), block_size>>>(values, entries, k, indices,
                                                                    top_values, found);
}
