// Chapter 7 sorts the rows of a table whose columns are separate arrays.
//
// An `order` lists the source rows: order[i] is the row that belongs in place i. Keys ascend, and
// rows with equal keys stay as they came. -0 equals +0. NaNs come last, equal to each other.
//
// All pointers are to device memory, aligned only to their element; so are the tables of pointers
// to columns. Inputs must not change. `scratch` has room for 128 bytes a row and a mebibyte more.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// The tuned sort keeps a count of rows in 30 bits. All the sorts refuse more rows than this.
constexpr size_t most_rows = (size_t{1} << 30) - 1;

// Write the order of `keys`, and each column in that order to `sorted_columns`.
void sort_table_thrust(const float* keys, const float* const* columns, unsigned column_count,
                       size_t rows, unsigned* order, float* const* sorted_columns, Scratch scratch);
void sort_table_packed(const float* keys, const float* const* columns, unsigned column_count,
                       size_t rows, unsigned* order, float* const* sorted_columns, Scratch scratch);

// Write to totals[i] the sum of column[order[0]] to column[order[i]], added in double.
void running_totals(const float* column, const unsigned* order, size_t rows, double* totals,
                    Scratch scratch);

// Write the order of `keys`. Key is float or int.
template <typename Key>
void order_radix(const Key* keys, size_t rows, unsigned* order, Scratch scratch);
template <typename Key>
void order_onesweep(const Key* keys, size_t rows, unsigned* order, Scratch scratch);

// Write the order by the first key column, with ties broken by the second, and so on.
void order_lexicographic(const int* const* key_columns, unsigned key_count, size_t rows,
                         unsigned* order, Scratch scratch);

// The library's answers, in harness/library/.
template <typename Key>
void order_cub(const Key* keys, size_t rows, unsigned* order, Scratch scratch);
void sort_table_cub(const float* keys, const float* const* columns, unsigned column_count,
                    size_t rows, unsigned* order, float* const* sorted_columns, Scratch scratch);
void sort_table_zip(const float* keys, const float* const* columns, unsigned column_count,
                    size_t rows, unsigned* order, float* const* sorted_columns, Scratch scratch);
