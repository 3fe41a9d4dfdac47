// Step 1: the definition, one line of it per kernel.
// Find the mean, write every squared deviation to a temporary array, then add that array up.
#include "mean.cuh"
#include "moments.cuh"
#include "steps.hpp"

template <typename T>
__global__ void square_deviations(const T* values, size_t count, const double* mean,
                                  double* squares) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const double deviation = values[index] - *mean;
  squares[index] = deviation * deviation;
}

__global__ void sum_squares(const double* squares, size_t count, size_t ddof, double* block_sums,
                            double* variance) {
  double sum = 0;
  for_each_grid_stride(squares, count, [&](double square, size_t) { sum += square; });
  grid_reduce(sum, Sum{}, 0.0, block_sums, &ticket,
              [&](double total) { *variance = variance_from(total, count, ddof); });
}

template <typename T>
void variance_three_passes(const T* values, size_t count, size_t ddof, double* mean,
                           double* variance, Scratch scratch) {
  launch_mean(values, count, mean, scratch);

  // The mean stays on the device: the next kernel reads it there, and the host never waits.
  double* squares = scratch.take<double>(count);
  if (count > 0) {
    square_deviations<<<ceil_div(count, block_size), block_size>>>(values, count, mean, squares);
  }

  const unsigned blocks = blocks_for<double>(sum_squares, count);
  sum_squares<<<blocks, block_size>>>(squares, count, ddof, scratch.take<double>(blocks), variance);
}

template void variance_three_passes(const float*, size_t, size_t, double*, double*, Scratch);
template void variance_three_passes(const double*, size_t, size_t, double*, double*, Scratch);
