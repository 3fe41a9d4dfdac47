// A thread takes a byte of the mask and its eight values. A second launch divides.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

__global__ void add_up(const float* values, const uint8_t* mask, size_t count, double* totals) {
  double sum = 0;
  double terms = 0;
  const size_t byte = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  for (size_t index = 8 * byte; index < 8 * byte + 8 && index < count; ++index) {
    if ((mask[byte] & 1 << index % 8) == 0) continue;
    sum += values[index];
    terms += 1;
  }
  sum = warp_reduce(sum, Sum{});
  terms = warp_reduce(terms, Sum{});
  if (threadIdx.x % warp_size != 0) return;
  atomicAdd(&totals[0], sum);
  atomicAdd(&totals[1], terms);
}

__global__ void divide(const double* totals, double* mean, size_t* selected) {
  *selected = static_cast<size_t>(totals[1]);
  *mean = totals[1] > 0 ? totals[0] / totals[1] : NAN;
}

void masked_mean(const float* values, const uint8_t* mask, size_t count, double* mean,
                 size_t* selected, Scratch scratch) {
  double* totals = scratch.take<double>(2);
  cudaMemset(totals, 0, 2 * sizeof(double));
  add_up<<<count / 1024 + 1, 128>>>(values, mask, count, totals);
  divide<<<1, 1>>>(totals, mean, selected);
}
