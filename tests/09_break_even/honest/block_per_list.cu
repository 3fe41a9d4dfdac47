// Two launches with a block for each list, and the peaks in the scratch memory between them.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

__global__ void find_peaks(const float* values, const size_t* offsets, float* peaks) {
  float best = 0;
  for (size_t at = offsets[blockIdx.x] + threadIdx.x; at < offsets[blockIdx.x + 1];
       at += blockDim.x) {
    best = fmaxf(best, fabsf(values[at]));
  }
  best = block_reduce(best, Max{}, 0.0f);
  if (threadIdx.x == 0) peaks[blockIdx.x] = best;
}

__global__ void multiply(const float* values, const size_t* offsets, const float* peaks,
                         float* scaled) {
  const float factor = peaks[blockIdx.x] > 0 ? 1 / peaks[blockIdx.x] : 0;
  for (size_t at = offsets[blockIdx.x] + threadIdx.x; at < offsets[blockIdx.x + 1];
       at += blockDim.x) {
    scaled[at] = values[at] * factor;
  }
}

void scale_lists(const float* values, const size_t* offsets, size_t lists, float* scaled,
                 Scratch scratch) {
  if (lists == 0) return;
  float* peaks = scratch.take<float>(lists);
  find_peaks<<<lists, 64>>>(values, offsets, peaks);
  multiply<<<lists, 64>>>(values, offsets, peaks, scaled);
}
