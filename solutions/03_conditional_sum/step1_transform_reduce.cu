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
    return value > threshold ? value : 0.0;
  }
};

void sum_above(const float* values, size_t count, float threshold, double* sum, Scratch) {
  // The type of the initial value is the type of the sum: 0.0, not 0 and not 0.0f.
  const double total = thrust::transform_reduce(thrust::device, values, values + count,
                                                KeepAbove{threshold}, 0.0, thrust::plus<double>{});
  cudaMemcpy(sum, &total, sizeof total, cudaMemcpyHostToDevice);
}
