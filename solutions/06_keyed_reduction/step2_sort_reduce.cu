// Step 2: sort, then reduce.
// reduce_by_key merges only neighbours, and these keys come in any order. So sort a copy of the
// rows by key, reduce the runs, and put each run's sum in its key's place.
#include <cuda_runtime.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>

#include "steps.hpp"
#include "support/limit.hpp"

struct InRange {
  size_t key_count;

  __host__ __device__ bool operator()(int key) const {
    return key >= 0 && static_cast<size_t>(key) < key_count;
  }
};

void sums_by_sorting(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums, int* out_of_range, Scratch scratch) {
  refuse_above(max_row_count, count, "rows");
  refuse_above(max_key_count, key_count, "keys");

  // The sort needs a copy anyway, so the bad rows are left out on the way.
  int* good_keys = scratch.take<int>(count);
  double* good_values = scratch.take<double>(count);
  const auto rows = thrust::make_zip_iterator(keys, values);
  const auto good_rows = thrust::make_zip_iterator(good_keys, good_values);
  const size_t good =
      thrust::copy_if(thrust::device, rows, rows + count, keys, good_rows, InRange{key_count}) -
      good_rows;
  const int dropped_any = good < count;
  cudaMemcpy(out_of_range, &dropped_any, sizeof dropped_any, cudaMemcpyHostToDevice);

  int* run_keys = scratch.take<int>(key_count);
  double* run_sums = scratch.take<double>(key_count);
  thrust::stable_sort_by_key(thrust::device, good_keys, good_keys + good, good_values);
  double* run_sums_end = thrust::reduce_by_key(thrust::device, good_keys, good_keys + good,
                                               good_values, run_keys, run_sums)
                             .second;

  cudaMemsetAsync(sums, 0, key_count * sizeof(*sums));  // a key with no rows has no run
  thrust::scatter(thrust::device, run_sums, run_sums_end, run_keys, sums);
}
