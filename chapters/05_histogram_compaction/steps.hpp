// The steps of chapter 5. Counts and positions are 32-bit, so no array may be longer than
// `max_count`; a step refuses more.
//
// All pointers are to device memory, aligned only to their element, and no two arrays overlap.
// `scratch` has room for a byte per element and a mebibyte more.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/scratch.hpp"

constexpr size_t max_count = UINT32_MAX;
constexpr size_t max_bins = size_t{1} << 24;
constexpr size_t max_bins_of_one_block = 256;

// Histogram, for Sample = uint8_t and unsigned: counts[bin] becomes the number of samples equal to
// `bin`. Samples of `bins` or more are not counted.
template <typename Sample>
void histogram_global(const Sample* samples, size_t count, size_t bins, unsigned* counts,
                      Scratch scratch);
template <typename Sample>
void histogram_private(const Sample* samples, size_t count, size_t bins, unsigned* counts,
                       Scratch scratch);

// The sparse form of a histogram: its `*kept` non-empty bins in ascending order, and their counts.
// Both output arrays have room for `bins` elements.
void drop_empty_one_block(const unsigned* counts, size_t bins, unsigned* kept_bins,
                          unsigned* kept_counts, unsigned* kept, Scratch scratch);
void drop_empty_three_phases(const unsigned* counts, size_t bins, unsigned* kept_bins,
                             unsigned* kept_counts, unsigned* kept, Scratch scratch);
void drop_empty_look_back(const unsigned* counts, size_t bins, unsigned* kept_bins,
                          unsigned* kept_counts, unsigned* kept, Scratch scratch);

// Exclusive scan: sums[i] becomes the sum of the values before i, modulo 2^32.
void scan_three_phases(const unsigned* values, size_t count, unsigned* sums, Scratch scratch);
void scan_look_back(const unsigned* values, size_t count, unsigned* sums, Scratch scratch);

// Stable compaction: the `*kept` values above `threshold`, in their order. `kept_values` has room
// for `count` elements.
void keep_above_three_phases(const float* values, size_t count, float threshold, float* kept_values,
                             unsigned* kept, Scratch scratch);
void keep_above_look_back(const float* values, size_t count, float threshold, float* kept_values,
                          unsigned* kept, Scratch scratch);

// One look-back of step 5 in a given scene. Each tile before `tile` publishes states[i] (1: its own
// count, 2: the count of all so far) and counts[i]; counts[tile] is the tile's own count. The
// earlier tiles are late: they publish only after `tile` has.
// Gives the sum found, and the count of all so far that the tile published, or 0 if it did not.
void replay_look_back(const unsigned* states, const unsigned* counts, size_t tile, unsigned* before,
                      unsigned* published, Scratch scratch);

// From the sparse form back to all `bins` counts. The kept bins are distinct and below `bins`.
void scatter_to_dense(const unsigned* kept_bins, const unsigned* kept_counts, size_t kept,
                      size_t bins, unsigned* counts, Scratch scratch);

// The library's answers, in harness/library/.
void histogram_cub(const uint8_t* samples, size_t count, size_t bins, unsigned* counts,
                   Scratch scratch);
void scan_cub(const unsigned* values, size_t count, unsigned* sums, Scratch scratch);
void keep_above_cub(const float* values, size_t count, float threshold, float* kept_values,
                    unsigned* kept, Scratch scratch);
void scatter_thrust(const unsigned* kept_bins, const unsigned* kept_counts, size_t kept,
                    size_t bins, unsigned* counts, Scratch scratch);
