// CUB reduces any type with any associative operator, so one pass needs no kernel of our own: make
// each value a group of one and merge the groups. The price is a division for every value.
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "moments.cuh"
#include "steps.hpp"
#include "support/with_storage.hpp"

struct GroupOfOne {
  __host__ __device__ Moments operator()(float value) const { return {1, value, 0}; }
};

// Applied as CUB stores its result, which saves a launch.
struct Report {
  size_t ddof;
  double* mean;
  __host__ __device__ double operator()(Moments all) const {
    *mean = all.count > 0 ? all.mean : NAN;
    return variance_from(all.squared_deviations, all.count, ddof);
  }
};

void variance_cub(const float* values, size_t count, size_t ddof, double* mean, double* variance,
                  Scratch scratch) {
  const auto result = thrust::make_transform_output_iterator(variance, Report{ddof, mean});
  with_storage(scratch, [&](void* storage, size_t& bytes) {
#if CUB_VERSION >= 200400
    cub::DeviceReduce::TransformReduce(storage, bytes, values, result, count, Merge{}, GroupOfOne{},
                                       Moments{});
#else
    const auto groups = thrust::make_transform_iterator(values, GroupOfOne{});
    cub::DeviceReduce::Reduce(storage, bytes, groups, result, count, Merge{}, Moments{});
#endif
  });
}

void sum_cub(const float* values, size_t count, float* sum, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::Sum(storage, bytes, values, sum, count);
  });
}
