// Step 3: a strided view.
// Step 2 visited every element to ask whether it was wanted. Here we compute where the wanted ones
// are, and a permutation iterator makes them look like an array of their own.
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/transform_reduce.h>

#include "selection.cuh"
#include "steps.hpp"

// Where in the array the view's element number `position` lies.
struct StridedIndex {
  size_t offset;
  size_t stride;
  __host__ __device__ size_t operator()(size_t position) const {
    return offset + position * stride;
  }
};

void sum_permutation(const float* values, size_t count, size_t offset, size_t stride,
                     float threshold, double* sum, Scratch) {
  const thrust::counting_iterator<size_t> positions(0);
  const auto indices = thrust::make_transform_iterator(positions, StridedIndex{offset, stride});
  const auto view = thrust::make_permutation_iterator(values, indices);
  const size_t length = strided_count(count, offset, stride);
  const double total = thrust::transform_reduce(thrust::device, view, view + length,
                                                KeepAbove{threshold}, 0.0, thrust::plus<double>{});
  cudaMemcpy(sum, &total, sizeof total, cudaMemcpyHostToDevice);
}
