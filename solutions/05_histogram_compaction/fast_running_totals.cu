// The running totals of each row of a table.
// With a thread for each row, the lanes of a warp are a whole row apart, and each one uses 4 bytes
// of every sector that it touches. Here a warp takes a row, 32 neighbouring values at a time.
#include "exercises.hpp"
#include "support/block_scan.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned rows_per_block = block_size / warp_size;

__global__ void add_up_rows(const unsigned* table, size_t rows, size_t columns, unsigned* totals) {
  const unsigned lane = threadIdx.x % warp_size;
  const size_t row = size_t{blockIdx.x} * rows_per_block + threadIdx.x / warp_size;
  if (row >= rows) return;  // a whole warp leaves, so no shuffle misses a lane

  unsigned earlier_columns = 0;
  for (size_t leftmost = 0; leftmost < columns; leftmost += warp_size) {
    const bool in_table = leftmost + lane < columns;
    const size_t cell = row * columns + leftmost + lane;
    const unsigned running = earlier_columns + warp_inclusive_scan(in_table ? table[cell] : 0U);
    if (in_table) totals[cell] = running;
    earlier_columns = __shfl_sync(all_lanes, running, warp_size - 1);
  }
}

void running_totals(const unsigned* table, size_t rows, size_t columns, unsigned* totals, Scratch) {
  if (rows == 0) return;  // a launch of no blocks is an error
  add_up_rows<<<ceil_div(rows, rows_per_block), block_size>>>(table, rows, columns, totals);
}
