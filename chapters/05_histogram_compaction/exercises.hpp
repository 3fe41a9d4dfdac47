// The exercises of chapter 5. All pointers are to device memory, aligned only to their element, and
// no two arrays overlap. `scratch` has room for 16 bytes per element and a mebibyte more.
#pragma once

#include "steps.hpp"

constexpr unsigned pixel_levels = 1024;

// 5.fix. There are at most `max_count` pixels, and each is below `pixel_levels`. For each level,
// at_most[level] becomes the number of pixels that are less than or equal to it.
void cumulative_histogram(const uint16_t* pixels, size_t count, unsigned* at_most, Scratch scratch);

// 5.fast. `table` and `totals` have rows * columns elements, stored row after row. Either size may
// be 0, and neither the sizes nor their product exceed 2^30. Each element of `totals` becomes the
// sum of its row of `table` up to and including its own column, modulo 2^32.
void running_totals(const unsigned* table, size_t rows, size_t columns, unsigned* totals,
                    Scratch scratch);

// 5.own. A run is a stretch of equal neighbours that cannot be made longer. `*runs` becomes the
// number of runs, and the first `*runs` elements of `run_values` and `run_lengths` describe them,
// in order. Both arrays have room for `count` elements, and the rest of them may hold anything. It
// refuses more than `max_count` values, with `refuse_above` of support/limit.hpp.
void encode_runs(const int* values, size_t count, int* run_values, unsigned* run_lengths,
                 unsigned* runs, Scratch scratch);
