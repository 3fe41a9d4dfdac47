// The arithmetic of variances, given to the numbered steps of the chapter. The lesson derives it.
//
// Taught in step 4.3a: moments_from_sums, Merge.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>

__host__ __device__ inline double variance_from(double squared_deviations, size_t count,
                                                size_t ddof) {
  return count > ddof ? squared_deviations / static_cast<double>(count - ddof) : NAN;
}

// All that has to be remembered about a group of values. Moments{} is the empty group.
struct Moments {
  double count;
  double mean;
  double squared_deviations;  // from the group's own mean
};

// Sums from one shift over L values can err by L² roundings, so seven digits allow no more.
constexpr size_t most_values_per_shift = 16'384;

// The moments of `count` values, from the sums of (value - shift) and of its square. If the shift
// is one of the values, the subtraction magnifies rounding errors by count + 1 at worst: it costs
// three digits of sixteen for a thread's thousand values, however large the mean is.
__device__ inline Moments moments_from_sums(double count, double shift, double sum,
                                            double sum_of_squares) {
  if (count == 0) return {};
  const double mean_distance = sum / count;
  return {count, shift + mean_distance, sum_of_squares - sum * mean_distance};
}

// The moments of two groups together (Chan, Golub and LeVeque). Nothing large is subtracted from
// the squared deviations: the gap between the two means only adds to them.
struct Merge {
  __host__ __device__ Moments operator()(Moments left, Moments right) const {
    if (right.count == 0) return left;
    const double count = left.count + right.count;
    const double right_share = right.count / count;
    const double gap = right.mean - left.mean;
    return {
        count, left.mean + gap * right_share,
        left.squared_deviations + right.squared_deviations + gap * gap * left.count * right_share};
  }
};
