// Chapter 6 has three jobs. Each takes a table of `count` rows: row i is (keys[i], values[i]).
//
// All pointers point to device memory, aligned only to their element. Output arrays have room for
// one element per key or run. `scratch` has 48 bytes a row, 16 bytes a key and a mebibyte more.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

constexpr size_t max_row_count = (size_t{1} << 31) - 1;
constexpr size_t max_key_count = size_t{1} << 24;

// Entropy. Add up v * log10(v) over each key's values, none of which is negative; a value of 0
// adds 0. A second table of `counted` rows gives keys a count, and a key that it lacks has the
// count 0. Write the keys of the first table whose count is at least `min_count`, ascending, their
// sums, and how many they are. Both tables are sorted by key, and the second holds no key twice.
void entropy_by_key(const int* keys, const double* values, size_t count, const int* counted_keys,
                    const int* counts, size_t counted, int min_count, int* kept_keys, double* sums,
                    size_t* kept_count, Scratch scratch);

// Sums by key. The rows are in any order. For each key from 0 to `key_count` - 1, write the sum of
// its values to sums[key], or 0 if it has none. A row with any other key is an error: it adds to no
// sum, and `*out_of_range` is 1 if there is such a row, else 0.
void sums_by_sorting(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums, int* out_of_range, Scratch scratch);
void sums_by_atomics(const int* keys, const double* values, size_t count, size_t key_count,
                     double* sums, int* out_of_range, Scratch scratch);

// Sums of runs. A run is a stretch of neighbouring rows with one key, which may be any int. Write
// each run's key and sum, in order, and how many runs there are.
void sums_of_runs(const int* keys, const double* values, size_t count, int* run_keys,
                  double* run_sums, size_t* run_count, Scratch scratch);

// The other ways to do the three jobs, in harness/library/.
void entropy_filter_first(const int* keys, const double* values, size_t count,
                          const int* counted_keys, const int* counts, size_t counted, int min_count,
                          int* kept_keys, double* sums, size_t* kept_count, Scratch scratch);
void sums_thread_per_key(const int* keys, const double* values, size_t count, size_t key_count,
                         double* sums, int* out_of_range, Scratch scratch);
void sums_global_atomics(const int* keys, const double* values, size_t count, size_t key_count,
                         double* sums, int* out_of_range, Scratch scratch);
void sums_cub(const int* keys, const double* values, size_t count, size_t key_count, double* sums,
              int* out_of_range, Scratch scratch);
void runs_cub(const int* keys, const double* values, size_t count, int* run_keys, double* run_sums,
              size_t* run_count, Scratch scratch);
