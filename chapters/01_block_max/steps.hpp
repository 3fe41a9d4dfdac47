// Every step of chapter 1 does the same job: write the largest of `count` values to `*maximum`.
// NaNs are skipped, and the maximum of no values is -infinity.
//
// `values` and `maximum` point to device memory, aligned only to a float. `scratch` has room for
// `count` floats and a mebibyte more.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

void max_one_thread(const float* values, size_t count, float* maximum, Scratch scratch);
void max_tree(const float* values, size_t count, float* maximum, Scratch scratch);
void max_sequential(const float* values, size_t count, float* maximum, Scratch scratch);
void max_grid_stride(const float* values, size_t count, float* maximum, Scratch scratch);

// The library's answers, in harness/library/.
void max_thrust(const float* values, size_t count, float* maximum, Scratch scratch);
void max_cub(const float* values, size_t count, float* maximum, Scratch scratch);
