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
    const size_t index = thrust::get<0>(element);
    // Below the offset, the unsigned subtraction would wrap around.
    const bool selected = index >= offset && (index - offset) % stride == 0;
    return selected ? keep_above(thrust::get<1>(element)) : 0.0;
  }
};

void sum_zip(const float* values, size_t count, size_t offset, size_t stride, float threshold,
             double* sum, Scratch) {
  const thrust::counting_iterator<size_t> indices(0);
  const auto elements = thrust::make_zip_iterator(thrust::make_tuple(indices, values));
  const KeepSelected keep{offset, stride, KeepAbove{threshold}};
  const double total = thrust::transform_reduce(thrust::device, elements, elements + count, keep,
                                                0.0, thrust::plus<double>{});
  cudaMemcpy(sum, &total, sizeof total, cudaMemcpyHostToDevice);
}
