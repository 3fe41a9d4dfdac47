// The closing exercises of chapter 6.
//
// All pointers point to device memory, aligned only to their element. Every count is below 2^31,
// which you need not check. Outputs and scratch memory hold garbage at the start.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// 6.fix. Receipt i is for amounts[i] in shop shops[i], which is from 0 to `shop_count` - 1. The
// receipts are in any order, but neighbours usually have the same shop. Write the sum of each
// shop's amounts to takings[shop], or 0 if it has none.
void takings_by_shop(const int* shops, const double* amounts, size_t count, size_t shop_count,
                     double* takings);

constexpr size_t max_cluster_count = 256;

// 6.fast. Point i is (xs[i], ys[i]) and belongs to cluster labels[i], which is from 0 to
// `cluster_count` - 1. There are from 1 to max_cluster_count clusters. Write the mean of each
// cluster's points to centre_xs[cluster] and centre_ys[cluster], or 0 and 0 if it has none.
// `scratch` has 32 bytes a point and 8 mebibytes more.
void cluster_centres(const int* labels, const double* xs, const double* ys, size_t count,
                     size_t cluster_count, double* centre_xs, double* centre_ys, Scratch scratch);

// 6.own. A matrix of `row_count` rows stores `count` entries, row after row. Those of row r are
// numbered from row_starts[r] to row_starts[r + 1] - 1, so `row_starts` has row_count + 1 elements,
// which go from 0 to `count` and never fall. Entry i has the value entries[i] and lies in column
// columns[i], which is a valid index of `vector`. A row's columns are in any order, and may repeat.
// Write to product[r] the sum of entries[i] * vector[columns[i]] over row r, or 0 if it is empty.
// `scratch` has 16 bytes an entry, 16 bytes a row and a mebibyte more.
void multiply_sparse(const int* row_starts, size_t row_count, const int* columns,
                     const double* entries, size_t count, const double* vector, double* product,
                     Scratch scratch);
