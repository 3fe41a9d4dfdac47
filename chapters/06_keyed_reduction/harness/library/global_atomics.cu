// One thread for each row, which adds it straight to its key's sum in global memory.
#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 256;

__global__ void add_own_row(const int* keys, const double* values, size_t count, unsigned key_count,
                            double* sums, int* out_of_range) {
  const size_t row = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (row >= count) return;
  const unsigned key = keys[row];
  if (key < key_count) {
    atomicAdd(&sums[key], values[row]);
  } else {
    atomicOr(out_of_range, 1);
  }
}

void sums_global_atomics(const int* keys, const double* values, size_t count, size_t key_count,
                         double* sums, int* out_of_range, Scratch) {
  refuse_above(max_key_count, key_count, "keys");
  cudaMemsetAsync(sums, 0, key_count * sizeof(*sums));
  cudaMemsetAsync(out_of_range, 0, sizeof(*out_of_range));
  if (count == 0) return;
  add_own_row<<<ceil_div(count, block_size), block_size>>>(keys, values, count, key_count, sums,
                                                           out_of_range);
}
