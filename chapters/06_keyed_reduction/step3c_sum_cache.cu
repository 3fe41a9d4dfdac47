// Step 3c: a cache of sums.
// Shared memory has no room for a million sums, but it has room for the frequent ones. A block
// keeps those in a small hash table, and sends the other rows straight to global memory.
#include "parts.hpp"
#include "support/grid.cuh"

// Sums in shared memory, in front of those in global memory. A slot belongs to the first key that
// asks for it, and the frequent keys are the ones that ask early. Every thread of a block makes a
// SumCache on the same shared memory. Keys are below 2^24.
class SumCache {
 public:
  // A key's bucket holds several copies of its sum, so that threads do not queue here instead.
  static constexpr unsigned copies = 4;
  static constexpr unsigned bucket_bytes = copies * (sizeof(double) + sizeof(unsigned));

  // `shared_memory` has buckets * bucket_bytes bytes of garbage. `buckets` is any number from 1.
  __device__ SumCache(double* shared_memory, unsigned buckets) {
    // TODO: divide the memory into a sum and an owner for each slot.
  }

  // The whole block must call it, with a barrier before the first add.
  __device__ void clear() {
    // TODO: make every slot free and empty.
  }

  // Adds the value to the key's slot, or to sums[key] if another key owns that slot.
  __device__ void add(unsigned key, double value, double* sums) {
    // TODO: find the slot, try to claim it, and add the value in the right place.
  }

  // The whole block must call it, with a barrier after the last add.
  __device__ void pass_on(double* sums) const {
    // TODO: add what the slots hold to `sums`.
  }

 private:
  // TODO: the members that you need.
};

// The rest is given. It sends every row through your cache.
constexpr unsigned block_size = 128;
constexpr size_t rows_per_block = 4096;

__global__ void add_through_cache(const int* keys, const double* values, size_t count,
                                  unsigned buckets, double* sums) {
  extern __shared__ double cache_memory[];
  SumCache cache(cache_memory, buckets);
  cache.clear();
  __syncthreads();  // the cache is empty before anyone claims a slot
  const size_t first = blockIdx.x * rows_per_block;
  const size_t end = min(first + rows_per_block, count);
  for (size_t row = first + threadIdx.x; row < end; row += block_size) {
    cache.add(keys[row], values[row], sums);
  }
  __syncthreads();  // the cached sums are complete before they are passed on
  cache.pass_on(sums);
}

void sums_by_cache(const int* keys, const double* values, size_t count, size_t key_count,
                   double* sums, unsigned buckets) {
  cudaMemsetAsync(sums, 0, key_count * sizeof(*sums));
  const unsigned blocks = grid_size(count, rows_per_block, ~0U);
  const unsigned bytes = buckets * SumCache::bucket_bytes;
  add_through_cache<<<blocks, block_size, bytes>>>(keys, values, count, buckets, sums);
}
