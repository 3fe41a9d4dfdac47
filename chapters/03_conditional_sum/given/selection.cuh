// What step 1 teaches, and a little index arithmetic, for the steps after it.
//
// Taught in step 3.1: KeepAbove.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

// What a value adds to the sum: itself if it is above the threshold, and otherwise nothing.
struct KeepAbove {
  float threshold;
  __host__ __device__ double operator()(float value) const {
    return value > threshold ? value : 0.0f;
  }
};

// How many of offset, offset + stride, offset + 2 * stride and so on are below `count`.
inline size_t strided_count(size_t count, size_t offset, size_t stride) {
  return offset < count ? (count - offset - 1) / stride + 1 : 0;
}
