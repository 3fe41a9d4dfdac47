// One thread for each key, which reads all the rows and adds up its own. It needs no atomics and no
// sort, but the work is rows times keys.
#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 64;  // small blocks spread the few threads over more of the GPU

// One more thread than there are keys: the last one's rows are those with a bad key.
__global__ void sum_own_rows(const int* keys, const double* values, size_t count,
                             unsigned key_count, double* sums, int* out_of_range) {
  const unsigned own_key = blockIdx.x * block_size + threadIdx.x;
  if (own_key > key_count) return;
  double sum = 0;
  bool has_rows = false;
  for (size_t row = 0; row < count; ++row) {
    if (min(static_cast<unsigned>(keys[row]), key_count) != own_key) continue;
    sum += values[row];
    has_rows = true;
  }
  if (own_key < key_count) {
    sums[own_key] = sum;
  } else {
    *out_of_range = has_rows;
  }
}

void sums_thread_per_key(const int* keys, const double* values, size_t count, size_t key_count,
                         double* sums, int* out_of_range, Scratch) {
  refuse_above(max_key_count, key_count, "keys");
  sum_own_rows<<<ceil_div(key_count + 1, block_size), block_size>>>(keys, values, count, key_count,
                                                                    sums, out_of_range);
}
