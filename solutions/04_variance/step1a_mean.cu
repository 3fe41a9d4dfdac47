// Step 1a: the mean, summed from an origin.
// A sum of large values is rounded at every addition. Their distances from one of them are small,
// so a sum of those distances keeps the digits in which the values differ.
#include <cmath>

#include "parts.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;

__device__ unsigned ticket = 0;

// The grid for a kernel that walks `count` values of type T: a block for each round's worth of
// values, but at least one, and no more than the device runs at the same time.
template <typename T, typename Kernel>
unsigned blocks_for(Kernel kernel, size_t count) {
  return grid_size(count, elements_per_round<T>(block_size), resident_blocks(kernel, block_size));
}

// Writes the mean of the values, or NaN if there are none. `block_sums` has a double for each
// block.
template <typename T>
__global__ void mean_of(const T* values, size_t count, double* block_sums, double* mean) {
  const double origin = count > 0 ? values[0] : NAN;
  double sum = 0;
  for_each_grid_stride(values, count, [&](T value, size_t) { sum += value - origin; });
  grid_reduce(sum, Sum{}, 0.0, block_sums, &ticket,
              [&](double total) { *mean = origin + total / static_cast<double>(count); });
}

// Launches mean_of. `scratch` is a reference, so that the caller's next array comes after ours.
template <typename T>
void launch_mean(const T* values, size_t count, double* mean, Scratch& scratch) {
  const unsigned blocks = blocks_for<T>(mean_of<T>, count);
  mean_of<<<blocks, block_size>>>(values, count, scratch.take<double>(blocks), mean);
}

template <typename T>
void mean_alone(const T* values, size_t count, double* mean, Scratch scratch) {
  launch_mean(values, count, mean, scratch);
}

template void mean_alone(const float*, size_t, double*, Scratch);
template void mean_alone(const double*, size_t, double*, Scratch);
