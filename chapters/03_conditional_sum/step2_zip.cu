// Step 2: a condition on the index.
// Step 1's functor saw only the value. A counting iterator makes up the indices without storing
// them, and a zip iterator hands each to the functor together with its value.
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform_reduce.h>
#include <thrust/tuple.h>

#include "selection.cuh"
#include "steps.hpp"

struct KeepSelected {
  size_t offset;
  size_t stride;
  KeepAbove keep_above;

  __host__ __device__ double operator()(thrust::tuple<size_t, float> element) const {
    // TODO: return what this pair of an index and a value adds to the sum.
    return 0.0;
  }
};

void sum_zip(const float* values, size_t count, size_t offset, size_t stride, float threshold,
             double* sum, Scratch) {
  // TODO: pair every value with its index, storing neither, and add up what KeepSelected makes of
  // the pairs.
  const double total = 0.0;
  cudaMemcpy(sum, &total, sizeof total, cudaMemcpyHostToDevice);
}
