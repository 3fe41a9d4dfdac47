// Step 2: fuse the squaring into the sum.
// Step 1 wrote each square to memory only to read it back. Here it never leaves its register.
#include "mean.cuh"
#include "moments.cuh"
#include "steps.hpp"

template <typename T>
__global__ void sum_squared_deviations(const T* values, size_t count, size_t ddof,
                                       const double* mean, double* block_sums, double* variance) {
  const double centre = *mean;
  double sum = 0;
  for_each_grid_stride(values, count, [&](T value, size_t) {
    const double deviation = value - centre;
    sum += deviation * deviation;
  });
  grid_reduce(sum, Sum{}, 0.0, block_sums, &ticket,
              [&](double total) { *variance = variance_from(total, count, ddof); });
}

template <typename T>
void variance_two_passes(const T* values, size_t count, size_t ddof, double* mean, double* variance,
                         Scratch scratch) {
  launch_mean(values, count, mean, scratch);

  const unsigned blocks = blocks_for<T>(sum_squared_deviations<T>, count);
  sum_squared_deviations<<<blocks, block_size>>>(values, count, ddof, mean,
                                                 scratch.take<double>(blocks), variance);
}

template void variance_two_passes(const float*, size_t, size_t, double*, double*, Scratch);
template void variance_two_passes(const double*, size_t, size_t, double*, double*, Scratch);
