// The jobs of step 1.4a. All pointers are to device memory, aligned only to their element.
#pragma once

#include <cstddef>

// Each of the three arrays has `count` elements. For each, writes how many of its elements lie
// before the first address that is a multiple of 16: heads[0] for `bytes`, heads[1] for `floats`
// and heads[2] for `doubles`.
void measure_heads(const unsigned char* bytes, const float* floats, const double* doubles,
                   size_t count, size_t* heads);

// Writes -values[i] to negated[i], for each i below `count`. The two arrays start equally far past
// a multiple of 16, so they have the same head.
void negate_array(const float* values, size_t count, float* negated);
