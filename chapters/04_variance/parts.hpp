// The parts of chapter 4. Each of these functions tests one piece of a numbered step alone.
//
// All pointers are to device memory, aligned only to their element. `scratch` has room for eight
// bytes per value and a mebibyte more.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// Step 4.1a, for T = float and T = double: the mean of finite values, with all arithmetic in
// double. If all values are equal, the mean is exactly that value. The mean of no values is NaN.
template <typename T>
void mean_alone(const T* values, size_t count, double* mean, Scratch scratch);

// Step 4.3a. The moments of a group of values are three doubles: the count, the mean, and the sum
// of the squared deviations from that mean. For an empty group all three are 0.

// The moments of `count` values, given the sum of (value - shift) and the sum of its square.
void convert_sums(double count, double shift, double sum, double sum_of_squares, double* moments);
// The moments of two groups together. Either or both may be empty.
void merge_two(const double* left, const double* right, double* merged);
// The moments of `count` groups together. Any of them may be empty, and `count` may be 0.
void merge_many(const double* groups, size_t count, double* merged);

// Step 4.4a: the sum of each column of a matrix that is stored row by row. Either size may be 0.
// A column of no rows has the sum 0. A sum may be too large for an int.
void column_sums(const int* matrix, size_t rows, size_t columns, long long* sums, Scratch scratch);
