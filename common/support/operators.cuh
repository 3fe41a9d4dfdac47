// The ways of combining two values that several chapters reduce with.
//
// No step teaches this: each only gives a name to +, fmaxf or fminf.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

struct Sum {
  template <typename T>
  __host__ __device__ T operator()(T left, T right) const {
    return left + right;
  }
};

// Max and Min skip a NaN on either side.
struct Max {
  __host__ __device__ float operator()(float left, float right) const { return fmaxf(left, right); }
};

struct Min {
  __host__ __device__ float operator()(float left, float right) const { return fminf(left, right); }
};
