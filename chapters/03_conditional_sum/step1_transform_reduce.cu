// Step 1: a condition on the value.
// Leaving a value out of a sum is the same as adding 0 in its place. transform_reduce makes that
// swap as it loads each value, so there is one pass and no temporary array.
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/transform_reduce.h>

#include "steps.hpp"

struct KeepAbove {
  float threshold;
  __host__ __device__ double operator()(float value) const {
    // TODO: return what this value adds to the sum.
    return value;
  }
};

void sum_above(const float* values, size_t count, float threshold, double* sum, Scratch) {
  // TODO: add up what KeepAbove makes of each value, with one call to Thrust on thrust::device.
  const double total = 0.0;
  cudaMemcpy(sum, &total, sizeof total, cudaMemcpyHostToDevice);
}
