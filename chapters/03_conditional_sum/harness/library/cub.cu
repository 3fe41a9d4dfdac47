// CUB takes Thrust's iterators. Unlike Thrust, it uses our storage and leaves the sum on the
// device.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "selection.cuh"
#include "steps.hpp"
#include "support/operators.cuh"
#include "support/with_storage.hpp"

struct StridedTerm {
  const float* values;
  size_t offset;
  size_t stride;
  KeepAbove keep;
  __host__ __device__ double operator()(size_t position) const {
    return keep(values[offset + position * stride]);
  }
};

// Given a plain pointer, TransformReduce can use wide loads, which an iterator around it cannot.
template <typename Iterator, typename Term>
void add_up(Iterator first, Term term, size_t length, double* sum, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
#if CUB_VERSION >= 200400
    cub::DeviceReduce::TransformReduce(storage, bytes, first, sum, length, Sum{}, term, 0.0);
#else
    cub::DeviceReduce::Sum(storage, bytes, thrust::make_transform_iterator(first, term), sum, length);
#endif
  });
}

void sum_cub(const float* values, size_t count, size_t offset, size_t stride, float threshold,
             double* sum, Scratch scratch) {
  const size_t length = strided_count(count, offset, stride);
  const KeepAbove keep{threshold};
  if (stride == 1 && length > 0) {
    add_up(values + offset, keep, length, sum, scratch);
  } else {
    const thrust::counting_iterator<size_t> positions(0);
    const StridedTerm term{values, offset, stride, keep};
    add_up(positions, term, length, sum, scratch);
  }
}
