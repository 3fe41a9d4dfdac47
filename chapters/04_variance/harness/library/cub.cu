// CUB reduces any type with any associative operator, so one pass needs no kernel of our own: sum
// the distances from the first value, and their squares. Unlike step 3 this has one shift for the
// whole array, so it loses digits if the first value is an outlier.
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "moments.cuh"
#include "steps.hpp"
#include "support/limit.hpp"
#include "support/with_storage.hpp"

struct ShiftedSums {
  double sum;
  double sum_of_squares;
};

struct AddSums {
  __host__ __device__ ShiftedSums operator()(ShiftedSums left, ShiftedSums right) const {
    return {left.sum + right.sum, left.sum_of_squares + right.sum_of_squares};
  }
};

struct DistanceFrom {
  const float* shift;  // on the device, so the host need not wait for it
  __device__ ShiftedSums operator()(float value) const {
    const double distance = static_cast<double>(value) - __ldg(shift);
    return {distance, distance * distance};
  }
};

// Applied as CUB stores its result, which saves a launch.
struct Report {
  const float* shift;
  size_t count;
  size_t ddof;
  double* mean;
  __device__ double operator()(ShiftedSums sums) const {
    const Moments all = moments_from_sums(count, 0, sums.sum, sums.sum_of_squares);
    *mean = count > 0 ? *shift + all.mean : NAN;
    return variance_from(all.squared_deviations, count, ddof);
  }
};

void variance_cub(const float* values, size_t count, size_t ddof, double* mean, double* variance,
                  Scratch scratch) {
  refuse_above(UINT32_MAX, count, "values");
  const auto length = static_cast<unsigned>(count);  // 64-bit offsets would take 4% longer
  const DistanceFrom distance{values};
  const auto result =
      thrust::make_transform_output_iterator(variance, Report{values, count, ddof, mean});
  with_storage(scratch, [&](void* storage, size_t& bytes) {
#if CUB_VERSION >= 200400
    cub::DeviceReduce::TransformReduce(storage, bytes, values, result, length, AddSums{}, distance,
                                       ShiftedSums{});
#else
    const auto distances = thrust::make_transform_iterator(values, distance);
    cub::DeviceReduce::Reduce(storage, bytes, distances, result, length, AddSums{}, ShiftedSums{});
#endif
  });
}

void sum_cub(const float* values, size_t count, float* sum, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::Sum(storage, bytes, values, sum, count);
  });
}
