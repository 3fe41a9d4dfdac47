// Exercise: a conditional sum of every column.
// One column uses an eighth of each sector that it loads, and all eight together use the whole of
// it. So read the table once, as a flat array, and store no terms.
#include "exercises.hpp"
#include "selection.cuh"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned loads_in_flight = 8;  // narrow loads keep the memory busy only in numbers

// A thread moves on by whole rows, so it stays in column threadIdx.x % table_columns.
static_assert(block_size % table_columns == 0);

__device__ double sum_in_own_column(const float* table, size_t cells, KeepAbove keep) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;
  double column_total = 0.0;
  for (size_t next = thread; next < cells; next += loads_in_flight * threads) {
    float loaded[loads_in_flight];
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const size_t cell = next + load * threads;
      loaded[load] = cell < cells ? table[cell] : 0.0f;
    }
    for (const float value : loaded) column_total += keep(value);
  }
  return column_total;
}

__global__ void add_columns(const float* table, size_t cells, KeepAbove keep, double* sums) {
  __shared__ double totals[block_size];
  totals[threadIdx.x] = sum_in_own_column(table, cells, keep);

  // Chapter 1's tree, stopped early. Slots that are a multiple of 8 apart are of the same column.
  for (unsigned half = block_size / 2; half >= table_columns; half /= 2) {
    __syncthreads();  // the level before is written before this one reads it
    if (threadIdx.x < half) totals[threadIdx.x] += totals[threadIdx.x + half];
  }
  if (threadIdx.x < table_columns) atomicAdd(&sums[threadIdx.x], totals[threadIdx.x]);
}

void sum_columns_above(const float* table, size_t rows, float threshold, double* sums, Scratch) {
  const size_t cells = rows * table_columns;
  const unsigned blocks = grid_size(cells, size_t{block_size} * loads_in_flight,
                                    resident_blocks(add_columns, block_size));
  cudaMemsetAsync(sums, 0, table_columns * sizeof(double));
  add_columns<<<blocks, block_size>>>(table, cells, KeepAbove{threshold}, sums);
}
