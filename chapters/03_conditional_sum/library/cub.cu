// CUB takes Thrust's iterators. Unlike Thrust, it uses our storage and leaves the sum on the
// device.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "selection.cuh"
#include "steps.hpp"

struct StridedTerm {
  const float* values;
  size_t offset;
  size_t stride;
  KeepAbove keep;
  __host__ __device__ double operator()(size_t position) const {
    return keep(values[offset + position * stride]);
  }
};

template <typename Iterator>
void add_up(Iterator terms, size_t length, double* sum, Scratch scratch) {
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, terms, sum, length);
  char* storage = scratch.take<char>(bytes);
  cub::DeviceReduce::Sum(storage, bytes, terms, sum, length);
}

void sum_cub(const float* values, size_t count, size_t offset, size_t stride, float threshold,
             double* sum, Scratch scratch) {
  const size_t length = strided_count(count, offset, stride);
  const KeepAbove keep{threshold};
  if (stride == 1 && length > 0) {
    add_up(thrust::make_transform_iterator(values + offset, keep), length, sum, scratch);
  } else {
    const thrust::counting_iterator<size_t> positions(0);
    const StridedTerm term{values, offset, stride, keep};
    add_up(thrust::make_transform_iterator(positions, term), length, sum, scratch);
  }
}
