// Step 1: the definition, one line of it per kernel.
// Find the mean, write every squared deviation to a temporary array, then add that array up.
#include "mean.cuh"
#include "moments.cuh"
#include "steps.hpp"

template <typename T>
__global__ void square_deviations(const T* values, size_t count, const double* mean,
                                  double* squares) {
  // TODO: write the squared deviation of this thread's value from the mean.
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

  // TODO: take an array for the squares from `scratch`, fill it, and add it up.
  // launch_mean in mean.cuh shows how to size and launch a kernel like sum_squares.
}

template void variance_three_passes(const float*, size_t, size_t, double*, double*, Scratch);
template void variance_three_passes(const double*, size_t, size_t, double*, double*, Scratch);
