// Chapter 8's closing exercises. All pointers point to device memory, aligned only to their
// element. Inputs must not change. A table is stored row after row.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

constexpr unsigned most_score_columns = 128;

// Step 8.fix. For each row of `scores`, writes to `best` the `k` columns with the largest scores:
// largest first, and the lower column first among equals. k <= columns <= most_score_columns, and
// `rows` is below 2^31.
void best_columns(const int* scores, unsigned rows, unsigned columns, unsigned k, unsigned* best);

constexpr unsigned neighbour_count = 4;

// Step 8.fast. For each row of `distances`, writes to `nearest` the four columns with the smallest
// distances: smallest first, and the lower column first among equals. `columns` is at least 4, and
// both `rows` and `columns` are below 2^31.
void nearest_four(const unsigned* distances, unsigned rows, unsigned columns, unsigned* nearest);

// Step 8.own. If the n values that are not NaN were in ascending order, `*median` would be the one
// at place (n - 1) / 2, counted from 0 and rounded down. It is NaN if n is 0, and a zero may have
// either sign. `count` is below 2^31. `scratch` has room for 16 bytes a value and a mebibyte more.
void find_median(const float* values, size_t count, float* median, Scratch scratch);
