// No step teaches this: it only spells out the order that steps.hpp defines.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

// -1, 0 or +1 as `left` is below, equal to or above `right`, by the rules in steps.hpp.
__host__ __device__ inline int sign_of_difference(float left, float right) {
  if (left < right) return -1;
  if (left > right) return 1;
  return int{std::isnan(left)} - int{std::isnan(right)};
}
