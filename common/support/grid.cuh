// The sizes of warps and of grids.
//
// Taught in step 0.4: ceil_div, resident_blocks, grid_size.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

constexpr unsigned warp_size = 32;
constexpr unsigned all_lanes = 0xffffffff;

__host__ __device__ constexpr size_t ceil_div(size_t count, size_t group) {
  return (count + group - 1) / group;
}

inline unsigned device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&value, attribute, device);
  return value;
}

inline unsigned multiprocessor_count() { return device_attribute(cudaDevAttrMultiProcessorCount); }

// How many blocks of `kernel` the device runs at the same time.
template <typename Kernel>
unsigned resident_blocks(Kernel kernel, unsigned block_size, size_t dynamic_shared_bytes = 0) {
  int per_multiprocessor = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_multiprocessor, kernel, block_size,
                                                dynamic_shared_bytes);
  return per_multiprocessor * multiprocessor_count();
}

// The grid of a grid-stride kernel: a block per tile, but at least one and at most `most`.
inline unsigned grid_size(size_t count, size_t tile_size, unsigned most) {
  const size_t tiles = ceil_div(count, tile_size);
  if (tiles == 0) return 1;
  return tiles < most ? tiles : most;
}
