// CUB's ReduceByKey: alone for runs, and after a radix sort of only the keys' used bits.
#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cuda/std/functional>

#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"
#include "support/with_storage.hpp"

constexpr unsigned block_size = 256;

void runs_cub(const int* keys, const double* values, size_t count, int* run_keys, double* run_sums,
              size_t* run_count, Scratch scratch) {
  refuse_above(max_row_count, count, "rows");
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::ReduceByKey(storage, bytes, keys, run_keys, values, run_sums, run_count,
                                   cuda::std::plus<>{}, static_cast<int>(count));
  });
}

// A bad key sorts among the good one with the same low bits and splits its run, hence the atomic.
__global__ void scatter_runs(const int* run_keys, const double* run_sums, const size_t* run_count,
                             unsigned key_count, double* sums, int* out_of_range) {
  for (size_t run = blockIdx.x * block_size + threadIdx.x; run < *run_count;
       run += gridDim.x * block_size) {
    const unsigned key = run_keys[run];
    if (key < key_count) {
      atomicAdd(&sums[key], run_sums[run]);
    } else {
      atomicOr(out_of_range, 1);
    }
  }
}

void sums_cub(const int* keys, const double* values, size_t count, size_t key_count, double* sums,
              int* out_of_range, Scratch scratch) {
  refuse_above(max_key_count, key_count, "keys");
  refuse_above(max_row_count, count, "rows");
  int* sorted_keys = scratch.take<int>(count);
  double* sorted_values = scratch.take<double>(count);
  const int key_bits = key_count > 1 ? std::bit_width(key_count - 1) : 1;
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceRadixSort::SortPairs(storage, bytes, keys, sorted_keys, values, sorted_values,
                                    static_cast<int>(count), 0, key_bits);
  });

  int* run_keys = scratch.take<int>(count);
  double* run_sums = scratch.take<double>(count);
  size_t* run_count = scratch.take<size_t>(1);
  runs_cub(sorted_keys, sorted_values, count, run_keys, run_sums, run_count, scratch);

  cudaMemsetAsync(sums, 0, key_count * sizeof(*sums));
  cudaMemsetAsync(out_of_range, 0, sizeof(*out_of_range));
  const unsigned blocks =
      grid_size(key_count, block_size, resident_blocks(scatter_runs, block_size));
  scatter_runs<<<blocks, block_size>>>(run_keys, run_sums, run_count, key_count, sums,
                                       out_of_range);
}
