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
  __host__ __device__ double operator()(double value) const {
    // TODO: what this value adds to its key's sum.
    return value;
  }
};

// The join with the table of counts.
struct ReachesCount {
  const int* counted_keys;
  const int* counts;
  size_t counted;
  int min_count;

  __host__ __device__ bool operator()(int key) const {
    // TODO: whether this key's count is at least min_count.
    return false;
  }
};

void entropy_by_key(const int* keys, const double* values, size_t count, const int* counted_keys,
                    const int* counts, size_t counted, int min_count, int* kept_keys, double* sums,
                    size_t* kept_count, Scratch scratch) {
  refuse_above(max_row_count, count, "rows");
  int* run_keys = scratch.take<int>(count);
  double* run_sums = scratch.take<double>(count);

  // TODO: reduce each run of equal keys to its key and the sum of its terms.

  // TODO: copy the runs whose key reaches the count to kept_keys and sums, and count them.
  const size_t kept = 0;
  cudaMemcpy(kept_count, &kept, sizeof kept, cudaMemcpyHostToDevice);
}
