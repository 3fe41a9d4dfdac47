// The jobs of chapter 9's closing exercises. Pointers are aligned only to their element.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// Write to `*alarms` how many of the `count` readings are greater than `limit`. Both pointers are
// to pinned host memory, and the result must be there on return. `chunk_size` is at least 1.
// `scratch` has room for four chunks and 64 KiB more, however many readings there are.
void count_alarms(const float* readings, size_t count, size_t chunk_size, float limit,
                  unsigned long long* alarms, Scratch scratch);

// List i holds the finite `values` from offsets[i] up to offsets[i + 1], and offsets[0] is 0. A
// list's peak is its largest absolute value. Write each value, divided by the peak of its list, to
// the same place in `scaled`. A list of zeros stays zeros. All pointers are to device memory.
// `scratch` has room for `lists` floats and a mebibyte more.
void scale_lists(const float* values, const size_t* offsets, size_t lists, float* scaled,
                 Scratch scratch);

constexpr unsigned largest_window = 32;

// Write to averages[i] the mean of the `window` values that end with values[i], or of values[0] to
// values[i] where there are fewer. The values are finite, `window` is from 1 to `largest_window`,
// and a window may be added up in float, in any order.
//
// Both arrays have `count` elements in pinned host memory, and the results must be there on return.
// `chunk_size` is at least 1. `scratch` has room for eight arrays of chunk_size + largest_window
// floats and 64 KiB more, however long `values` is.
void moving_average(const float* values, size_t count, unsigned window, size_t chunk_size,
                    float* averages, Scratch scratch);
