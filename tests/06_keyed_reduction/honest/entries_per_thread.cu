// The sparse product with a few neighbouring entries for each thread, and no shuffles.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr size_t share = 8;

__global__ void multiply_shares(const int* starts, size_t rows, const int* columns,
                                const double* entries, size_t count, const double* vector,
                                double* product) {
  size_t at = (size_t{blockIdx.x} * block_size + threadIdx.x) * share;
  const size_t stop = min(at + share, count);
  while (at < stop) {
    size_t row = 0;
    for (size_t past = rows; past - row > 1;) {
      const size_t probe = (row + past) / 2;
      (static_cast<size_t>(starts[probe]) <= at ? row : past) = probe;
    }
    const size_t row_stop = min(stop, static_cast<size_t>(starts[row + 1]));
    double sum = 0;
    for (; at < row_stop; ++at) sum += entries[at] * vector[columns[at]];
    atomicAdd(&product[row], sum);
  }
}

void multiply_sparse(const int* row_starts, size_t row_count, const int* columns,
                     const double* entries, size_t count, const double* vector, double* product,
                     Scratch) {
  cudaMemset(product, 0, row_count * sizeof(double));
  multiply_shares<<<count / (block_size * share) + 1, block_size>>>(
      row_starts, row_count, columns, entries, count, vector, product);
}
