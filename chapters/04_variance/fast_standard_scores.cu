// Standard scores: how many standard deviations each value lies above the mean.
// TODO: the answers are right. Bring the cost within the budget, in any way you like.
#include "exercises.hpp"
#include "mean.cuh"
#include "moments.cuh"

__global__ void subtract_mean(const double* values, size_t count, const double* mean,
                              double* centred) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < count) centred[index] = values[index] - *mean;
}

__global__ void square_each(const double* centred, size_t count, double* squares) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < count) squares[index] = centred[index] * centred[index];
}

__global__ void divide_by_deviation(const double* centred, size_t count, const double* variance,
                                    double* scores) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < count) scores[index] = *variance > 0 ? centred[index] / sqrt(*variance) : 0;
}

void standard_scores(const double* values, size_t count, double* scores, Scratch scratch) {
  if (count == 0) return;
  double* mean = scratch.take<double>(1);
  double* variance = scratch.take<double>(1);
  double* centred = scratch.take<double>(count);
  double* squares = scratch.take<double>(count);
  const size_t blocks = ceil_div(count, block_size);

  launch_mean(values, count, mean, scratch);
  subtract_mean<<<blocks, block_size>>>(values, count, mean, centred);
  square_each<<<blocks, block_size>>>(centred, count, squares);
  launch_mean(squares, count, variance, scratch);
  divide_by_deviation<<<blocks, block_size>>>(centred, count, variance, scores);
}
