// The running totals of each row of a table.
// The answers are right. Make it meet the budget, in any way you like.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;

__global__ void add_up_rows(const unsigned* table, size_t rows, size_t columns, unsigned* totals) {
  const size_t row = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (row >= rows) return;

  unsigned running = 0;
  for (size_t column = 0; column < columns; ++column) {
    running += table[row * columns + column];
    totals[row * columns + column] = running;
  }
}

void running_totals(const unsigned* table, size_t rows, size_t columns, unsigned* totals, Scratch) {
  if (rows == 0) return;  // a launch of no blocks is an error
  add_up_rows<<<ceil_div(rows, block_size), block_size>>>(table, rows, columns, totals);
}
