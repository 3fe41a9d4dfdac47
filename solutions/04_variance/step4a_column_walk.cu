// Step 4a: walking down columns with coalesced reads.
// The rows are dealt out to groups, with a thread for each group and column. The threads' sums form
// a matrix with the same columns and fewer rows, which is folded again until one row is left.
#include <algorithm>

#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned blocks_per_multiprocessor = 4;  // more would only leave more groups to fold
constexpr unsigned loads_in_flight = 16;           // many, because each is of only one element
constexpr unsigned least_rows_per_group = 32;  // so that every fold makes the matrix much shorter

// How many groups to deal the rows out to. Their threads should fill the device once, but no group
// should have fewer than least_rows_per_group rows. There is always at least one group.
size_t groups_for(size_t rows, size_t columns) {
  const size_t device_threads =
      size_t{multiprocessor_count()} * blocks_per_multiprocessor * block_size;
  const size_t groups = std::min(device_threads / columns, rows / least_rows_per_group);
  return std::max<size_t>(groups, 1);
}

// Calls visit(value) for each of the cells that belong to `thread`, which is one of `threads`.
// `threads` is a multiple of the number of columns, and `cells` is the size of the whole matrix.
template <typename T, typename Visit>
__device__ void for_each_in_column(const T* matrix, size_t cells, size_t thread, size_t threads,
                                   Visit visit) {
  size_t cell = thread;
  for (; cell + (loads_in_flight - 1) * threads < cells; cell += loads_in_flight * threads) {
    T batch[loads_in_flight];  // ask for all of them before waiting for the first
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      batch[load] = matrix[cell + load * threads];
    }
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) visit(batch[load]);
  }
  for (; cell < cells; cell += threads) visit(matrix[cell]);  // fewer than a batch are left
}

// Each of the first `threads` threads of the grid writes the sum of its cells to `sums`.
template <typename T>
__global__ void sum_groups(const T* matrix, size_t cells, size_t threads, long long* sums) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (thread >= threads) return;
  long long sum = 0;
  for_each_in_column(matrix, cells, thread, threads, [&](T value) { sum += value; });
  sums[thread] = sum;
}

// Launches sum_groups as often as it takes to leave one row, in `sums`. `columns` is at least 1.
// T is int for the input, and long long for a matrix of partial sums.
template <typename T>
void fold_to_one_row(const T* matrix, size_t rows, size_t columns, long long* sums,
                     Scratch& scratch) {
  const size_t groups = groups_for(rows, columns);
  const size_t threads = groups * columns;
  long long* folded = groups > 1 ? scratch.take<long long>(threads) : sums;
  sum_groups<<<ceil_div(threads, block_size), block_size>>>(matrix, rows * columns, threads,
                                                            folded);
  if (groups > 1) fold_to_one_row(folded, groups, columns, sums, scratch);
}

void column_sums(const int* matrix, size_t rows, size_t columns, long long* sums, Scratch scratch) {
  if (columns > 0) fold_to_one_row(matrix, rows, columns, sums, scratch);
}
