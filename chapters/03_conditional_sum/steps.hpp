// The jobs of chapter 3: add up some of `count` floats, in double, and write the total to `*sum`.
// The sum of no values is 0. Neither a NaN nor -infinity is above any threshold.
//
// `values` and `sum` point to device memory, aligned only to their element. `scratch` has room for
// a mebibyte.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// The values that are greater than `threshold`.
void sum_above(const float* values, size_t count, float threshold, double* sum, Scratch scratch);

// Of values[offset], values[offset + stride], values[offset + 2 * stride] and so on, those that are
// greater than `threshold`. `stride` is at least 1. `offset` may lie past the end.
void sum_zip(const float* values, size_t count, size_t offset, size_t stride, float threshold,
             double* sum, Scratch scratch);
void sum_permutation(const float* values, size_t count, size_t offset, size_t stride,
                     float threshold, double* sum, Scratch scratch);
void sum_fused(const float* values, size_t count, size_t offset, size_t stride, float threshold,
               double* sum, Scratch scratch);

// The library's answer, in harness/library/.
void sum_cub(const float* values, size_t count, size_t offset, size_t stride, float threshold,
             double* sum, Scratch scratch);
