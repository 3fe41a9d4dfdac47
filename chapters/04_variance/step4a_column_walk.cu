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
  // TODO
  return 1;
}

// Calls visit(value) for each of the cells that belong to `thread`, which is one of `threads`.
// `threads` is a multiple of the number of columns, and `cells` is the size of the whole matrix.
template <typename T, typename Visit>
__device__ void for_each_in_column(const T* matrix, size_t cells, size_t thread, size_t threads,
                                   Visit visit) {
  // TODO: load in batches of loads_in_flight, and then what is left.
}

// Each of the first `threads` threads of the grid writes the sum of its cells to `sums`.
template <typename T>
__global__ void sum_groups(const T* matrix, size_t cells, size_t threads, long long* sums) {
  // TODO
}

// Launches sum_groups as often as it takes to leave one row, in `sums`. `columns` is at least 1.
// T is int for the input, and long long for a matrix of partial sums.
template <typename T>
void fold_to_one_row(const T* matrix, size_t rows, size_t columns, long long* sums,
                     Scratch& scratch) {
  // TODO
}

void column_sums(const int* matrix, size_t rows, size_t columns, long long* sums, Scratch scratch) {
  if (columns > 0) fold_to_one_row(matrix, rows, columns, sums, scratch);
}
