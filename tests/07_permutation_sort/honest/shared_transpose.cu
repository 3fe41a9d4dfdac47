// Step 7.5 another way: records as wide as the table, moved a float at a time through shared
// memory.
#include <algorithm>

#include "find_order.cuh"
#include "steps.hpp"

constexpr unsigned tile_rows = 64;
constexpr unsigned most_columns = 16;

__global__ void pack(const float* const* columns, unsigned width, size_t rows, float* records) {
  const size_t row = size_t{blockIdx.x} * tile_rows + threadIdx.x;
  if (row >= rows) return;
  for (unsigned column = 0; column < width; ++column) {
    records[row * width + column] = columns[column][row];
  }
}

__global__ void unpack(const float* records, const unsigned* order, unsigned width, size_t rows,
                       float* const* sorted_columns) {
  __shared__ float cells[tile_rows * most_columns];
  const size_t first = size_t{blockIdx.x} * tile_rows;
  for (unsigned cell = threadIdx.x; cell < tile_rows * width; cell += tile_rows) {
    const size_t place = first + cell / width;
    if (place < rows) cells[cell] = records[size_t{order[place]} * width + cell % width];
  }
  __syncthreads();
  if (first + threadIdx.x >= rows) return;
  for (unsigned column = 0; column < width; ++column) {
    sorted_columns[column][first + threadIdx.x] = cells[threadIdx.x * width + column];
  }
}

void sort_table_packed(const float* keys, const float* const* columns, unsigned column_count,
                       size_t rows, unsigned* order, float* const* sorted_columns,
                       Scratch scratch) {
  if (rows == 0) return;
  find_order(keys, rows, order, scratch);
  float* records = scratch.take<float>(rows * most_columns);
  const size_t blocks = ceil_div(rows, tile_rows);
  for (unsigned first = 0; first < column_count; first += most_columns) {
    const unsigned width = std::min(column_count - first, most_columns);
    pack<<<blocks, tile_rows>>>(columns + first, width, rows, records);
    unpack<<<blocks, tile_rows>>>(records, order, width, rows, sorted_columns + first);
  }
}
