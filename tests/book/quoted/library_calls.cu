// The lessons' calls of Thrust and CUB.
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>

#include <cub/device/device_reduce.cuh>

const float* with_thrust(const float* values, size_t count) {
  const float* largest = thrust::max_element(thrust::device, values, values + count);
  return largest;
}

void with_cub(const float* values, size_t count, float* maximum, void* storage) {
  size_t bytes = 0;
  cub::DeviceReduce::Max(nullptr, bytes, values, maximum, count);
  cub::DeviceReduce::Max(storage, bytes, values, maximum, count);
}
