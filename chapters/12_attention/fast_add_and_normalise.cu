// Adds an update to a matrix, and divides each row of the sum by its root mean square.
// TODO: the answers are right. Bring the cost within the budget, in any way you like.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;
constexpr float epsilon = 1e-6f;

__global__ void add_cells(const float* matrix, const float* update, size_t count, float* sums) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < count) sums[index] = matrix[index] + update[index];
}

__global__ void mean_square_of_row(const float* sums, size_t columns, float* mean_squares) {
  float squares = 0;
  for (size_t column = threadIdx.x; column < columns; column += block_size) {
    const float sum = sums[blockIdx.x * columns + column];
    squares += sum * sum;
  }
  squares = block_reduce(squares, Sum{}, 0.0f);
  if (threadIdx.x == 0) mean_squares[blockIdx.x] = squares / columns;
}

__global__ void divide_cells(const float* sums, size_t count, size_t columns,
                             const float* mean_squares, float* normalised) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < count)
    normalised[index] = sums[index] * rsqrtf(mean_squares[index / columns] + epsilon);
}

void add_and_normalise(const float* matrix, const float* update, size_t rows, size_t columns,
                       float* normalised, Scratch scratch) {
  const size_t count = rows * columns;
  if (count == 0) return;
  float* sums = scratch.take<float>(count);
  float* mean_squares = scratch.take<float>(rows);
  const size_t blocks = ceil_div(count, block_size);

  add_cells<<<blocks, block_size>>>(matrix, update, count, sums);
  mean_square_of_row<<<rows, block_size>>>(sums, columns, mean_squares);
  divide_cells<<<blocks, block_size>>>(sums, count, columns, mean_squares, normalised);
}
