// Step 2: fuse the squaring into the sum.
// Step 1 wrote each square to memory only to read it back. Here it never leaves its register.
#include "mean.cuh"
#include "moments.cuh"
#include "steps.hpp"

template <typename T>
__global__ void sum_squared_deviations(const T* values, size_t count, size_t ddof,
                                       const double* mean, double* block_sums, double* variance) {
  // TODO: add up the squared deviations without storing them, and write the variance.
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
