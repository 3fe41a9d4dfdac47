// The jobs of chapter 1's exercises. All pointers are to device memory, aligned only to their
// element. `scratch` has room for twice the input and a mebibyte more.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// Step 1.fix. Writes the sum of the `count` amounts to *balance, or 0 if there are none. No sum of
// any of them overflows.
void account_balance(const long long* cents, size_t count, long long* balance, Scratch scratch);

// Step 1.fast. Writes the largest |samples[i + 1] - samples[i]| to *jump, or 0 if there are fewer
// than two samples. All samples are finite.
void largest_jump(const float* samples, size_t count, float* jump, Scratch scratch);

// Step 1.own. Writes the largest value to top[0] and the second largest to top[1]. A value that
// occurs twice can take both places. NaNs are skipped, and a place that no value takes gets
// -infinity.
void two_largest(const float* values, size_t count, float* top, Scratch scratch);
