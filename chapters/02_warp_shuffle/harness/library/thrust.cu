// Thrust allocates its own temporary storage, waits for the GPU, and returns an iterator to the
// host. A kernel of one thread then stores the answer where the steps store theirs.
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/mismatch.h>

#include <cmath>

#include "ordering.cuh"
#include "steps.hpp"

// Plain < is no ordering once there are NaNs. This one ranks them below everything else.
struct LessSkippingNan {
  __host__ __device__ bool operator()(float left, float right) const {
    return left < right || (std::isnan(left) && !std::isnan(right));
  }
};

__global__ void store_argmax(const float* values, size_t count, size_t found, float* maximum,
                             size_t* index) {
  const bool exists = found < count && !std::isnan(values[found]);
  *maximum = exists ? values[found] : -INFINITY;
  *index = exists ? found : no_index;
}

void argmax_thrust(const float* values, size_t count, float* maximum, size_t* index, Scratch) {
  const float* largest =
      thrust::max_element(thrust::device, values, values + count, LessSkippingNan{});
  store_argmax<<<1, 1>>>(values, count, largest - values, maximum, index);
}

struct Same {
  __host__ __device__ bool operator()(float left, float right) const {
    return sign_of_difference(left, right) == 0;
  }
};

__global__ void store_difference(const float* left, const float* right, size_t count, size_t found,
                                 size_t* first_difference, int* sign) {
  *first_difference = found < count ? found : no_index;
  *sign = found < count ? sign_of_difference(left[found], right[found]) : 0;
}

// thrust::equal takes the same arguments, and says only whether there is a difference.
void compare_thrust(const float* left, const float* right, size_t count, size_t* first_difference,
                    int* sign, Scratch) {
  const float* found = thrust::mismatch(thrust::device, left, left + count, right, Same{}).first;
  store_difference<<<1, 1>>>(left, right, count, found - left, first_difference, sign);
}
