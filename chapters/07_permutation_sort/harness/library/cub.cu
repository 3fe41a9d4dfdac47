// CUB sorts pairs, so the row numbers have to be written out first. It orders NaNs by their bits:
// those with the sign bit set come first.
#include <cub/device/device_radix_sort.cuh>

#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"
#include "support/with_storage.hpp"

constexpr unsigned block_size = 256;

__global__ void number_rows(size_t rows, unsigned* numbers) {
  const size_t threads = size_t{gridDim.x} * block_size;
  for (size_t row = size_t{blockIdx.x} * block_size + threadIdx.x; row < rows; row += threads) {
    numbers[row] = row;
  }
}

template <typename Key>
void order_cub(const Key* keys, size_t rows, unsigned* order, Scratch scratch) {
  refuse_above(most_rows, rows, "rows");
  Key* sorted_keys = scratch.take<Key>(rows);
  unsigned* numbers = scratch.take<unsigned>(rows);
  const unsigned blocks = grid_size(rows, block_size, resident_blocks(number_rows, block_size));
  number_rows<<<blocks, block_size>>>(rows, numbers);

  const auto count = static_cast<unsigned>(rows);
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceRadixSort::SortPairs(storage, bytes, keys, sorted_keys, numbers, order, count);
  });
}

// What thrust::gather does, but it finds its column on the device, so the host need not wait.
__global__ void gather(const float* const* column, const unsigned* order, size_t rows,
                       float* const* sorted_column) {
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (place < rows) (*sorted_column)[place] = (*column)[order[place]];
}

void sort_table_cub(const float* keys, const float* const* columns, unsigned column_count,
                    size_t rows, unsigned* order, float* const* sorted_columns, Scratch scratch) {
  if (rows == 0) return;
  order_cub(keys, rows, order, scratch);
  for (unsigned column = 0; column < column_count; ++column) {
    gather<<<ceil_div(rows, block_size), block_size>>>(columns + column, order, rows,
                                                       sorted_columns + column);
  }
}
