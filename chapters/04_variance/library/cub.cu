// CUB reduces any type with any associative operator, so one pass needs no kernel of our own: make
// each value a group of one and merge the groups. The price is a division for every value.
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "moments.cuh"
#include "steps.hpp"

struct GroupOfOne {
  __host__ __device__ Moments operator()(float value) const { return {1, value, 0}; }
};

__global__ void report(const Moments* all, size_t ddof, double* mean, double* variance) {
  *mean = all->count > 0 ? all->mean : NAN;
  *variance = variance_from(all->squared_deviations, all->count, ddof);
}

void variance_cub(const float* values, size_t count, size_t ddof, double* mean, double* variance,
                  Scratch scratch) {
  const auto groups = thrust::make_transform_iterator(values, GroupOfOne{});
  Moments* all = scratch.take<Moments>(1);
  size_t bytes = 0;
  cub::DeviceReduce::Reduce(nullptr, bytes, groups, all, count, Merge{}, Moments{});
  char* storage = scratch.take<char>(bytes);
  cub::DeviceReduce::Reduce(storage, bytes, groups, all, count, Merge{}, Moments{});
  report<<<1, 1>>>(all, ddof, mean, variance);
}

void sum_cub(const float* values, size_t count, float* sum, Scratch scratch) {
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, values, sum, count);
  char* storage = scratch.take<char>(bytes);
  cub::DeviceReduce::Sum(storage, bytes, values, sum, count);
}
