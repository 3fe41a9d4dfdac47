// Exercise: a conditional sum of every column.
// The answers are right. Change whatever you like to bring the cost within the budget.
#include "exercises.hpp"
#include "selection.cuh"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;

__device__ unsigned tickets_drawn = 0;

__global__ void extract_column(const float* table, size_t rows, unsigned column, KeepAbove keep,
                               float* terms) {
  const size_t threads = size_t{gridDim.x} * block_size;
  for (size_t row = size_t{blockIdx.x} * block_size + threadIdx.x; row < rows; row += threads) {
    terms[row] = static_cast<float>(keep(table[row * table_columns + column]));
  }
}

__global__ void add_terms(const float* terms, size_t rows, double* block_sums, double* sum) {
  double share = 0.0;
  for_each_grid_stride(terms, rows, [&](float term, size_t) { share += term; });
  grid_reduce(share, Sum{}, 0.0, block_sums, &tickets_drawn, [&](double all) { *sum = all; });
}

void sum_columns_above(const float* table, size_t rows, float threshold, double* sums,
                       Scratch scratch) {
  const unsigned blocks = grid_size(rows, block_size, resident_blocks(add_terms, block_size));
  float* terms = scratch.take<float>(rows);
  double* block_sums = scratch.take<double>(blocks);
  for (unsigned column = 0; column < table_columns; ++column) {
    extract_column<<<blocks, block_size>>>(table, rows, column, KeepAbove{threshold}, terms);
    add_terms<<<blocks, block_size>>>(terms, rows, block_sums, sums + column);
  }
}
