// The exercises of chapter 4.
//
// All pointers are to device memory, aligned only to their element. All values are finite, differ
// by less than 1e140, and may lie far from 0. No array has more than 2^28 of them.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// Step 4.fix: the population variance of each row of a matrix that is stored row by row, right to
// seven digits, and exactly 0 for a row of equal values. `rows` may be 0. `columns` is 1 to 65,536.
void row_variances(const double* matrix, size_t rows, size_t columns, double* variances);

// Step 4.fast: scores[i] = (values[i] - mean) / deviation, where the deviation is the square root
// of the population variance. A score may be off by 1e-6 * (1 + |score|), and by what it costs to
// round the mean to a double. If all values are equal, every score is 0. `count` may be 0.
// `scratch` has room for two doubles per value and a mebibyte more.
void standard_scores(const double* values, size_t count, double* scores, Scratch scratch);

// Step 4.own: the sum of (x[i] - mean of x) * (y[i] - mean of y), divided by count - ddof, or NaN
// if count <= ddof. It may be off by 1e-7 times the product of the two arrays' standard deviations,
// so it is exactly 0 if all values of either array are equal. `scratch` has room for 4 MiB.
void covariance_one_pass(const double* x, const double* y, size_t count, size_t ddof,
                         double* covariance, Scratch scratch);
