// Every thread keeps all eight sums, and the given walk and reduction do the rest.
#include "exercises.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"

struct Eight {
  double of[table_columns];
};

struct AddEight {
  __device__ Eight operator()(Eight left, Eight right) const {
    for (unsigned column = 0; column < table_columns; ++column) left.of[column] += right.of[column];
    return left;
  }
};

__device__ unsigned ticket = 0;

__global__ void add_all(const float* table, size_t rows, float threshold, Eight* partial,
                        double* sums) {
  Eight mine{};
  for_each_grid_stride(table, rows * table_columns, [&](float value, size_t index) {
    if (value > threshold) mine.of[index % table_columns] += value;
  });
  grid_reduce(mine, AddEight{}, Eight{}, partial, &ticket, [&](Eight all) {
    for (unsigned column = 0; column < table_columns; ++column) sums[column] = all.of[column];
  });
}

void sum_columns_above(const float* table, size_t rows, float threshold, double* sums,
                       Scratch scratch) {
  const unsigned blocks = grid_size(rows, 512, 2 * multiprocessor_count());
  add_all<<<blocks, 128>>>(table, rows, threshold, scratch.take<Eight>(blocks), sums);
}
