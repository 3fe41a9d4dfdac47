// The arithmetic of the online softmax. The lesson derives it.
//
// Taught in step 12.2a: normaliser_of, Merge.
#pragma once

#include <cuda_runtime.h>

#include <cfloat>

struct Normaliser {
  float maximum;
  float sum;  // of exp(score - maximum)
};

// The empty group, and the identity of Merge. With -INFINITY, merging two of them would compute
// -INFINITY - -INFINITY, which is NaN.
__device__ inline Normaliser no_scores() { return {-FLT_MAX, 0}; }

// The normaliser of scores that one thread holds. Any or all of them may be -INFINITY.
template <unsigned Count>
__device__ Normaliser normaliser_of(const float (&scores)[Count]) {
  Normaliser group = no_scores();
  for (const float score : scores) group.maximum = fmaxf(group.maximum, score);
  for (const float score : scores) group.sum += __expf(score - group.maximum);
  return group;
}

// The normaliser of two groups together. Either or both may be empty.
struct Merge {
  __device__ Normaliser operator()(Normaliser left, Normaliser right) const {
    const float maximum = fmaxf(left.maximum, right.maximum);
    return {maximum, left.sum * __expf(left.maximum - maximum) +
                         right.sum * __expf(right.maximum - maximum)};
  }
};

// What to multiply exp(score - maximum) by, to get a weight. If all scores are masked, the sum is
// 0.
__device__ inline float factor_for(float sum) { return sum == 0 ? 0 : 1 / sum; }
