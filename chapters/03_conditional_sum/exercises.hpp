// The jobs of chapter 3's closing exercises. All pointers are to device memory, and are aligned
// only to their element. Sums are made in double, in any order.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/scratch.hpp"

// `track` holds three finite floats for each of its `points`: east, north and height. A leg goes
// from one point to the next. Write to `*climb` the sum of the height gained on the legs that go
// up. A track without legs climbs 0. `scratch` has a mebibyte.
void total_climb(const float* track, size_t points, double* climb, Scratch scratch);

constexpr unsigned table_columns = 8;

// `table` holds `rows` rows of `table_columns` floats, one row after another. For each column,
// write to sums[column] the sum of its values that are greater than `threshold`, or 0 if there are
// none. A NaN is never greater. `scratch` has room for `rows` floats and a mebibyte more.
void sum_columns_above(const float* table, size_t rows, float threshold, double* sums,
                       Scratch scratch);

// `mask` has one bit for each of the `count` values, in (count + 7) / 8 bytes. values[i] is
// selected if bit i % 8 of mask[i / 8] is 1, where bit 0 is the lowest. The spare bits of the last
// byte may be 0 or 1. Selected values are finite; the others may be anything, even NaN.
//
// Write how many values are selected to `*selected`, and their mean to `*mean`. The mean of no
// values is NaN. `scratch` has a mebibyte.
void masked_mean(const float* values, const uint8_t* mask, size_t count, double* mean,
                 size_t* selected, Scratch scratch);
