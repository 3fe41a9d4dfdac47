// Orders rows by date: by day, then stably by month, then stably by year.
// The answers are right. Bring it under the budget.
#include "exercises.hpp"
#include "find_order.cuh"

constexpr unsigned block_size = 256;

template <typename T>
__global__ void look_up(const T* table, const unsigned* indices, size_t count, T* found) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < count) found[index] = table[indices[index]];
}

// Sorts the rows that `before` lists by one more column, stably.
void refine(const unsigned* before, const int* column, size_t rows, unsigned* after,
            Scratch scratch) {
  int* cells = scratch.take<int>(rows);
  unsigned* places = scratch.take<unsigned>(rows);
  look_up<<<ceil_div(rows, block_size), block_size>>>(column, before, rows, cells);
  find_order(cells, rows, places, scratch);
  look_up<<<ceil_div(rows, block_size), block_size>>>(before, places, rows, after);
}

void order_dates(const int* years, const int* months, const int* days, size_t rows, unsigned* order,
                 Scratch scratch) {
  if (rows == 0) return;
  unsigned* by_day = scratch.take<unsigned>(rows);
  unsigned* by_month = scratch.take<unsigned>(rows);
  find_order(days, rows, by_day, scratch);
  refine(by_day, months, rows, by_month, scratch);
  refine(by_month, years, rows, order, scratch);
}
