// The first pass of steps 4.1 and 4.2: a one-launch sum as in chapter 2, divided by the count.
//
// Taught in step 4.1a: blocks_for, mean_of, launch_mean.
#pragma once

#include <cmath>

#include "support/grid_stride.cuh"
#include "support/last_block.cuh"
#include "support/operators.cuh"
#include "support/scratch.hpp"

constexpr unsigned block_size = 256;

static __device__ unsigned ticket = 0;  // the passes run one after another, so they can share it

// The grid for a kernel that walks `count` values of type T.
template <typename T, typename Kernel>
unsigned blocks_for(Kernel kernel, size_t count) {
  return grid_size(count, elements_per_round<T>(block_size), resident_blocks(kernel, block_size));
}

// It sums the distances from the first value. The mean of equal values is then exactly that value,
// whereas (0.1 + 0.1 + 0.1) / 3 is not 0.1.
template <typename T>
__global__ void mean_of(const T* values, size_t count, double* block_sums, double* mean) {
  const double origin = count > 0 ? values[0] : NAN;
  double sum = 0;
  for_each_grid_stride(values, count, [&](T value, size_t) { sum += value - origin; });
  grid_reduce(sum, Sum{}, 0.0, block_sums, &ticket,
              [&](double total) { *mean = origin + total / static_cast<double>(count); });
}

template <typename T>
void launch_mean(const T* values, size_t count, double* mean, Scratch& scratch) {
  const unsigned blocks = blocks_for<T>(mean_of<T>, count);
  mean_of<<<blocks, block_size>>>(values, count, scratch.take<double>(blocks), mean);
}
