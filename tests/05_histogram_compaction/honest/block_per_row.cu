// Step 5.fast with a block for each row instead of a warp.
#include "exercises.hpp"
#include "support/block_scan.cuh"

constexpr unsigned block_size = 128;

__global__ void scan_one_row(const unsigned* table, size_t columns, unsigned* totals) {
  const size_t row_begin = blockIdx.x * columns;
  unsigned carry = 0;
  for (size_t first = 0; first < columns; first += block_size) {
    const size_t column = first + threadIdx.x;
    const unsigned value = column < columns ? table[row_begin + column] : 0;
    const BlockScan<unsigned> scanned = block_exclusive_scan(value);
    if (column < columns) totals[row_begin + column] = carry + scanned.before + value;
    carry += scanned.total;
    __syncthreads();  // everyone is out of this scan before the next reuses its shared memory
  }
}

void running_totals(const unsigned* table, size_t rows, size_t columns, unsigned* totals, Scratch) {
  if (rows > 0) scan_one_row<<<rows, block_size>>>(table, columns, totals);
}
