// Step 1 the other way round: drop the rows of unwanted keys, then reduce what is left. It takes
// fewer logarithms, but looks up the count of every row instead of every key.
#include <cuda_runtime.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>

#include <cmath>

#include "steps.hpp"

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

void entropy_filter_first(const int* keys, const double* values, size_t count,
                          const int* counted_keys, const int* counts, size_t counted, int min_count,
                          int* kept_keys, double* sums, size_t* kept_count, Scratch scratch) {
  int* wanted_keys = scratch.take<int>(count);
  double* wanted_values = scratch.take<double>(count);
  const auto rows = thrust::make_zip_iterator(keys, values);
  const auto wanted_rows = thrust::make_zip_iterator(wanted_keys, wanted_values);
  const ReachesCount reaches_count{counted_keys, counts, counted, min_count};
  const size_t wanted =
      thrust::copy_if(thrust::device, rows, rows + count, keys, wanted_rows, reaches_count) -
      wanted_rows;

  const auto terms = thrust::make_transform_iterator(wanted_values, EntropyTerm{});
  const size_t kept = thrust::reduce_by_key(thrust::device, wanted_keys, wanted_keys + wanted,
                                            terms, kept_keys, sums)
                          .first -
                      kept_keys;
  cudaMemcpy(kept_count, &kept, sizeof kept, cudaMemcpyHostToDevice);
}
