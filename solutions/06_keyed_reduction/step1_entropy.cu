// Step 1: one sum per key with reduce_by_key.
// The rows are sorted, so each key is one run. Reduce the runs, then keep the keys that count.
#include <cuda_runtime.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>

#include <cmath>

#include "steps.hpp"
#include "support/limit.hpp"

struct EntropyTerm {
  // v * log10(v) tends to 0 with v, but computed at 0 it is 0 * -infinity: NaN.
  __host__ __device__ double operator()(double value) const {
    return value == 0 ? 0 : value * log10(value);
  }
};

// The join. The two tables may hold different keys, so a key is looked up, not found by position.
struct ReachesCount {
  const int* counted_keys;
  const int* counts;
  size_t counted;
  int min_count;

  __host__ __device__ bool operator()(int key) const {
    const size_t row =
        thrust::lower_bound(thrust::seq, counted_keys, counted_keys + counted, key) - counted_keys;
    const bool listed = row < counted && counted_keys[row] == key;
    return (listed ? counts[row] : 0) >= min_count;
  }
};

void entropy_by_key(const int* keys, const double* values, size_t count, const int* counted_keys,
                    const int* counts, size_t counted, int min_count, int* kept_keys, double* sums,
                    size_t* kept_count, Scratch scratch) {
  refuse_above(max_row_count, count, "rows");
  int* run_keys = scratch.take<int>(count);
  double* run_sums = scratch.take<double>(count);
  const auto terms = thrust::make_transform_iterator(values, EntropyTerm{});
  const size_t run_count =
      thrust::reduce_by_key(thrust::device, keys, keys + count, terms, run_keys, run_sums).first -
      run_keys;

  const auto runs = thrust::make_zip_iterator(run_keys, run_sums);
  const auto output = thrust::make_zip_iterator(kept_keys, sums);
  const ReachesCount reaches_count{counted_keys, counts, counted, min_count};
  const size_t kept =
      thrust::copy_if(thrust::device, runs, runs + run_count, run_keys, output, reaches_count) -
      output;
  cudaMemcpy(kept_count, &kept, sizeof kept, cudaMemcpyHostToDevice);
}
