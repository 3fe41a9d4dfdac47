// Taught in step 1.4a: unaligned_head.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

// The widest load a thread can issue. Its address must be a multiple of its size.
constexpr unsigned vector_bytes = sizeof(uint4);

// How many of the `count` elements lie before the first 16-byte boundary.
template <typename T>
__host__ __device__ size_t unaligned_head(const T* values, size_t count) {
  const size_t past_boundary = reinterpret_cast<uintptr_t>(values) % vector_bytes;
  const size_t head = (vector_bytes - past_boundary) % vector_bytes / sizeof(T);
  return head < count ? head : count;
}
