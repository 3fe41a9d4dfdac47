// Exercise: scale each list by its peak.
// A launch costs far more than a short list does. So one launch takes all lists, a warp for each,
// and a list's peak never leaves that warp's registers.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned warps_per_block = block_size / warp_size;

// All 32 lanes must call it, with the same list.
__device__ void scale_one_list(const float* values, size_t begin, size_t end, float* scaled) {
  const unsigned lane = threadIdx.x % warp_size;
  float peak = 0.0f;
  for (size_t index = begin + lane; index < end; index += warp_size) {
    peak = fmaxf(peak, fabsf(values[index]));
  }
  peak = __shfl_sync(all_lanes, warp_reduce(peak, Max{}), 0);  // from lane 0 to all lanes

  const float divisor = peak > 0.0f ? peak : 1.0f;
  for (size_t index = begin + lane; index < end; index += warp_size) {
    scaled[index] = values[index] / divisor;
  }
}

__global__ void scale_all_lists(const float* values, const size_t* offsets, size_t lists,
                                float* scaled) {
  const size_t warp = size_t{blockIdx.x} * warps_per_block + threadIdx.x / warp_size;
  const size_t warps = size_t{gridDim.x} * warps_per_block;
  for (size_t list = warp; list < lists; list += warps) {
    scale_one_list(values, offsets[list], offsets[list + 1], scaled);
  }
}

void scale_lists(const float* values, const size_t* offsets, size_t lists, float* scaled, Scratch) {
  const unsigned blocks =
      grid_size(lists, warps_per_block, resident_blocks(scale_all_lists, block_size));
  scale_all_lists<<<blocks, block_size>>>(values, offsets, lists, scaled);
}
