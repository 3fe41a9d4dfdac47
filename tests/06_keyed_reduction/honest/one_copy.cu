// Step 6.3 with one fixed array of sums per block, and a row at a time.
#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 256;
constexpr unsigned shared_keys = 2048;

__global__ void add_rows(const int* keys, const double* values, size_t count, unsigned key_count,
                         double* sums, int* out_of_range) {
  __shared__ double low_sums[shared_keys];
  const unsigned low_keys = min(key_count, shared_keys);
  for (unsigned key = threadIdx.x; key < low_keys; key += block_size) low_sums[key] = 0;
  __syncthreads();
  for (size_t row = blockIdx.x * block_size + threadIdx.x; row < count;
       row += gridDim.x * block_size) {
    const unsigned key = keys[row];
    if (key >= key_count) {
      atomicExch(out_of_range, 1);
    } else {
      atomicAdd(key < low_keys ? &low_sums[key] : &sums[key], values[row]);
    }
  }
  __syncthreads();
  for (unsigned key = threadIdx.x; key < low_keys; key += block_size) {
    atomicAdd(&sums[key], low_sums[key]);
  }
}

void sums_by_atomics(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums, int* out_of_range, Scratch) {
  refuse_above(max_row_count, count, "rows");
  refuse_above(max_key_count, key_count, "keys");
  cudaMemset(sums, 0, key_count * sizeof(double));
  cudaMemset(out_of_range, 0, sizeof(int));
  add_rows<<<grid_size(count, block_size, resident_blocks(add_rows, block_size)), block_size>>>(
      keys, values, count, key_count, sums, out_of_range);
}
