// thrust::max_element allocates its own temporary storage, and waits for the GPU before it returns.
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>

#include <cmath>

#include "steps.hpp"

// Plain < is no ordering once there are NaNs. This one ranks them with -infinity.
struct LessSkippingNan {
  __host__ __device__ bool operator()(float left, float right) const {
    return fmaxf(left, -INFINITY) < fmaxf(right, -INFINITY);
  }
};

__global__ void store_maximum(const float* largest, const float* end, float* maximum) {
  *maximum = largest == end ? -INFINITY : fmaxf(*largest, -INFINITY);
}

void max_thrust(const float* values, size_t count, float* maximum, Scratch) {
  const float* end = values + count;
  const float* largest = thrust::max_element(thrust::device, values, end, LessSkippingNan{});
  store_maximum<<<1, 1>>>(largest, end, maximum);
}
