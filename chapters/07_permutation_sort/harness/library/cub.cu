// CUB has no call that gives only the order, so the row numbers have to be written out first.
// SortPairs orders NaNs by their bits: those with the sign bit set come first.
#include <cub/device/device_radix_sort.cuh>

#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"
#include "support/ordered_bits.cuh"
#include "support/with_storage.hpp"

constexpr unsigned block_size = 256;
constexpr int key_bits = 32;
constexpr unsigned cells_in_flight = 4;
constexpr unsigned most_blocks_in_y = 65'535;

// out[row] = make(row), for all rows.
template <typename T, typename Make>
__global__ void tabulate_rows(T* out, size_t rows, Make make) {
  const size_t threads = size_t{gridDim.x} * block_size;
  for (size_t row = size_t{blockIdx.x} * block_size + threadIdx.x; row < rows; row += threads) {
    out[row] = make(row);
  }
}

template <typename T, typename Make>
void tabulate(T* out, size_t rows, Make make) {
  const unsigned most = resident_blocks(tabulate_rows<T, Make>, block_size);
  tabulate_rows<<<grid_size(rows, block_size, most), block_size>>>(out, rows, make);
}

// A DoubleBuffer would need a copy of the keys, which costs more than it saves.
template <typename Key>
void sort_pairs(const Key* keys, unsigned rows, unsigned* order, Scratch scratch) {
  Key* sorted_keys = scratch.take<Key>(rows);
  unsigned* numbers = scratch.take<unsigned>(rows);
  tabulate(numbers, rows, [] __device__(unsigned row) { return row; });
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceRadixSort::SortPairs(storage, bytes, keys, sorted_keys, numbers, order, rows);
  });
}

// Each row's number and key make one word, which is sorted by its low half.
template <typename Key>
void sort_words(const Key* keys, unsigned rows, unsigned* order, Scratch scratch) {
  cub::DoubleBuffer<uint64_t> words(scratch.take<uint64_t>(rows), scratch.take<uint64_t>(rows));
  tabulate(words.Current(), rows, [keys] __device__(uint64_t row) {
    return row << key_bits | to_ordered_bits(keys[row]);
  });
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceRadixSort::SortKeys(storage, bytes, words, rows, 0, key_bits);
  });
  const uint64_t* sorted = words.Current();
  tabulate(order, rows, [sorted] __device__(size_t place) { return sorted[place] >> key_bits; });
}

template <typename Key>
void order_cub(const Key* keys, size_t rows, unsigned* order, Scratch scratch) {
  refuse_above(most_rows, rows, "rows");
  // As measured on an H100 and an H200. Around 4,096 rows, only the pairs fit into one block.
  const bool words_are_faster = rows <= 2048 || (rows >= 8192 && rows <= 1 << 19);
  (words_are_faster ? sort_words<Key> : sort_pairs<Key>)(keys, rows, order, scratch);
}

// What thrust::gather does, but for all columns in one launch. Blocks start in the order of their
// numbers, so one column at a time is in the cache. A thread that moved a whole row would be faster
// on sorted keys, but up to three times slower on random ones.
__global__ void gather(const float* const* columns, const unsigned* __restrict__ order, size_t rows,
                       float* const* sorted_columns) {
  const float* column = columns[blockIdx.y];
  float* sorted_column = sorted_columns[blockIdx.y];
  const size_t first = size_t{blockIdx.x} * block_size * cells_in_flight + threadIdx.x;
  float cells[cells_in_flight];
#pragma unroll
  for (unsigned cell = 0; cell < cells_in_flight; ++cell) {
    const size_t place = first + cell * block_size;
    if (place < rows) cells[cell] = column[order[place]];
  }
#pragma unroll
  for (unsigned cell = 0; cell < cells_in_flight; ++cell) {
    const size_t place = first + cell * block_size;
    if (place < rows) sorted_column[place] = cells[cell];
  }
}

void sort_table_cub(const float* keys, const float* const* columns, unsigned column_count,
                    size_t rows, unsigned* order, float* const* sorted_columns, Scratch scratch) {
  refuse_above(most_blocks_in_y, column_count, "columns");
  if (rows == 0) return;
  order_cub(keys, rows, order, scratch);
  if (column_count == 0) return;
  const dim3 grid(ceil_div(rows, block_size * cells_in_flight), column_count);
  gather<<<grid, block_size>>>(columns, order, rows, sorted_columns);
}
