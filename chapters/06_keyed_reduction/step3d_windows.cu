// Step 3d: the walk over the rows, and windows of keys.
// This puts the hot key and the cache together, for tables with too many keys for shared memory.
// A launch adds only the rows of one window of keys, whose sums then stay in the L2 cache.
#include "hot_keys.cuh"
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 1024;  // as many threads as possible share one cache
constexpr unsigned rows_in_flight = 8;
constexpr unsigned tile_size = block_size * rows_in_flight;

// The grid shares out the rows, a tile for each block in each round. A row with a key from 0 to
// key_count - 1 goes through the thread's HotKey to add(key, value). Any other row makes
// *out_of_range 1, which starts at 0.
template <typename Add>
__device__ void add_rows(const int* keys, const double* values, size_t count, unsigned key_count,
                         int* out_of_range, Add add) {
  // TODO: in each round, load this thread's rows_in_flight rows first, and then use them.
}

// Adds to `sums` the rows whose key is among the `window` keys from `first_key`. The launch gives
// it dynamic shared memory for a SumCache of `buckets` buckets.
__global__ void __launch_bounds__(block_size)
    add_in_global(const int* keys, const double* values, size_t count, unsigned key_count,
                  unsigned first_key, unsigned window, unsigned buckets, double* sums,
                  int* out_of_range) {
  // TODO: set up the cache, have add_rows send the window's rows to it, and pass it on.
}

// Allows `kernel` to have `shared_bytes` of dynamic shared memory, which may be more than 48 KB.
// Returns its grid: a block for each tile, but at least 1, and no more than can run at once.
template <typename Kernel>
unsigned prepare_grid(Kernel kernel, size_t count, size_t shared_bytes) {
  // TODO: ask for the memory, and work out the number of blocks.
  return 1;
}

// The rest is given. It launches your kernel once for each window.
void sums_by_windows(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums, int* out_of_range, size_t window) {
  cudaMemsetAsync(sums, 0, key_count * sizeof(*sums));
  cudaMemsetAsync(out_of_range, 0, sizeof(*out_of_range));
  // Half of the memory, since the rows in flight pass through the rest.
  const size_t bytes = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) / 2;
  const unsigned blocks = prepare_grid(add_in_global, count, bytes);
  size_t first_key = 0;
  do {  // even with no keys, there are rows to find out of range
    add_in_global<<<blocks, block_size, bytes>>>(keys, values, count, key_count, first_key, window,
                                                 bytes / SumCache::bucket_bytes, sums,
                                                 out_of_range);
    first_key += window;
  } while (first_key < key_count);
}
