// Exercise: the total climb of a track.
// A strided view picks out the heights. Zipped with itself, one point later, it gives the heights
// at both ends of each leg.
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform_reduce.h>
#include <thrust/tuple.h>

#include "exercises.hpp"

constexpr size_t floats_per_point = 3;
constexpr size_t height_field = 2;  // after east and north

struct HeightIndex {
  __host__ __device__ size_t operator()(size_t point) const {
    return point * floats_per_point + height_field;
  }
};

// What a leg adds to the climb.
struct Gain {
  __host__ __device__ double operator()(thrust::tuple<float, float> leg) const {
    const double from = thrust::get<0>(leg);
    const double to = thrust::get<1>(leg);
    return to > from ? to - from : 0.0;
  }
};

void total_climb(const float* track, size_t points, double* climb, Scratch) {
  const thrust::counting_iterator<size_t> point_numbers(0);
  const auto height_indices = thrust::make_transform_iterator(point_numbers, HeightIndex{});
  const auto heights = thrust::make_permutation_iterator(track, height_indices);
  const auto legs = thrust::make_zip_iterator(thrust::make_tuple(heights, heights + 1));
  const auto legs_end = legs + (points > 0 ? points - 1 : 0);
  const double metres =
      thrust::transform_reduce(thrust::device, legs, legs_end, Gain{}, 0.0, thrust::plus<double>{});
  cudaMemcpy(climb, &metres, sizeof metres, cudaMemcpyHostToDevice);
}
