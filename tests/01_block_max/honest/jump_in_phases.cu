// No shared memory: each phase leaves one result for every 16 inputs, which lie a grid apart.
#include <cmath>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned inputs_per_result = 16;

__global__ void shorten(const float* inputs, size_t count, bool are_samples, float* results,
                        size_t result_count) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (thread >= result_count) return;
  float best = 0;
  for (size_t at = thread; at < count; at += result_count) {
    best = fmaxf(best, are_samples ? fabsf(inputs[at + 1] - inputs[at]) : inputs[at]);
  }
  results[thread] = best;
}

void largest_jump(const float* samples, size_t count, float* jump, Scratch scratch) {
  const float* inputs = samples;
  size_t left = count == 0 ? 0 : count - 1;
  while (left > inputs_per_result) {
    const size_t fewer = ceil_div(left, inputs_per_result);
    float* results = scratch.take<float>(fewer);
    shorten<<<ceil_div(fewer, block_size), block_size>>>(inputs, left, inputs == samples, results,
                                                         fewer);
    inputs = results;
    left = fewer;
  }
  shorten<<<1, 1>>>(inputs, left, inputs == samples, jump, 1);
}
