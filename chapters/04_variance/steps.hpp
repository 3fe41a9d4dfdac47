// The steps of chapter 4, for T = float and T = double. Results are doubles for both.
//
// The variance is the sum of the squared deviations from the mean, divided by count - ddof: 0 gives
// the population variance and 1 the sample variance. It is NaN if count <= ddof, and exactly 0 if
// all values are equal. The mean of no values is NaN. If a value is not finite, no result that
// depends on it is. Values must differ by less than 1e140, so that the squares fit a double.
//
// Variances must be right to seven digits.
//
// All pointers are to device memory, aligned only to their element. `scratch` has room for a double
// per value and a mebibyte more; above 2^28 values, which step 1 is never given, it has 64 MiB.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

template <typename T>
void variance_three_passes(const T* values, size_t count, size_t ddof, double* mean,
                           double* variance, Scratch scratch);
template <typename T>
void variance_two_passes(const T* values, size_t count, size_t ddof, double* mean, double* variance,
                         Scratch scratch);
template <typename T>
void variance_one_pass(const T* values, size_t count, size_t ddof, double* mean, double* variance,
                       Scratch scratch);

// One variance for each column of a matrix that is stored row by row.
template <typename T>
void column_variances(const T* matrix, size_t rows, size_t columns, size_t ddof, double* variances,
                      Scratch scratch);

// The library's answer, in harness/library/.
void variance_cub(const float* values, size_t count, size_t ddof, double* mean, double* variance,
                  Scratch scratch);
// No library call gives column variances. Their yardstick is a plain sum of the same bytes.
void sum_cub(const float* values, size_t count, float* sum, Scratch scratch);
