// Exercise: scale each list by its peak.
// The answers are right. Change whatever you like to bring the cost within the budget.
#include <vector>

#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;

__global__ void find_peak(const float* list, size_t length, float* peak) {
  float largest = 0.0f;
  for (size_t index = threadIdx.x; index < length; index += block_size) {
    largest = fmaxf(largest, fabsf(list[index]));
  }
  largest = block_reduce(largest, Max{}, 0.0f);
  if (threadIdx.x == 0) *peak = largest;
}

__global__ void divide(const float* list, size_t length, float divisor, float* quotients) {
  for (size_t index = threadIdx.x; index < length; index += block_size) {
    quotients[index] = list[index] / divisor;
  }
}

void scale_lists(const float* values, const size_t* offsets, size_t lists, float* scaled,
                 Scratch scratch) {
  std::vector<size_t> bounds(lists + 1);
  cudaMemcpy(bounds.data(), offsets, bounds.size() * sizeof(size_t), cudaMemcpyDeviceToHost);
  float* device_peak = scratch.take<float>(1);
  for (size_t list = 0; list < lists; ++list) {
    const size_t first = bounds[list];
    const size_t length = bounds[list + 1] - first;
    find_peak<<<1, block_size>>>(values + first, length, device_peak);
    float peak = 0.0f;
    cudaMemcpy(&peak, device_peak, sizeof peak, cudaMemcpyDeviceToHost);
    divide<<<1, block_size>>>(values + first, length, peak > 0.0f ? peak : 1.0f, scaled + first);
  }
}
