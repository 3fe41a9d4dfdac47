// The host functions that test chapter 8's parts. The skeletons give them, and you write what they
// call. All pointers point to device memory, aligned only to their element. Inputs must not change.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

using Entry = unsigned long long;

// Step 8.1a. entries[i] is the entry of values[i] and indices[i].
void pack_entries(const float* values, const unsigned* indices, size_t count, Entry* entries);

// Step 8.1a. `sorted` holds `k` entries of `values` in descending order. Writes the index and the
// value of each that is a number, and to `*found` how many those are. `indices` and `top_values`
// have room for `k` elements; what they hold past `*found` does not matter.
void unpack_answer(const float* values, const Entry* sorted, size_t k, unsigned* indices,
                   float* top_values, size_t* found);

constexpr unsigned small_bin_count = 256;  // step 8.3 has 2,048 bins, but these are easier to read

// Step 8.3a. counts[b] is the number of values whose entries lie from cut + b * 2^shift up to the
// next bin. The last of the small_bin_count bins has no upper end. `count` is below 2^31, and
// `scratch` has a mebibyte.
void count_one_digit(const float* values, unsigned count, Entry cut, int shift, unsigned* counts,
                     Scratch scratch);

constexpr unsigned cut_block_size = 128;

// Step 8.3b. `histogram` is such an array of counts. They add up to at least `k`, which is at least
// 1. Each of cut_block_size threads writes to its element of `lowest` the start of the highest bin
// that `k` entries reach, and to that of `exact` 1 if exactly `k` do, or else 0.
void cut_from_histogram(const unsigned* histogram, Entry cut, int shift, unsigned k, Entry* lowest,
                        unsigned* exact);

constexpr unsigned most_candidates = 128;

// Step 8.3c. Writes the `k` largest of `count` entries to `chosen`, in any order. The entries have
// different indices, all below 2^used_index_bits, and k <= count <= most_candidates.
void choose_largest(const Entry* entries, unsigned count, int used_index_bits, unsigned k,
                    Entry* chosen);

constexpr unsigned most_winners = 1024;

// Step 8.3d. As unpack_answer, but the entries come in any order, and 1 <= k <= most_winners.
void rank_winners(const float* values, const Entry* entries, unsigned k, unsigned* indices,
                  float* top_values, size_t* found);

constexpr unsigned bitonic_tile_size = 512;

// Step 8.3e. Copies the entries to `sorted`, with each tile of bitonic_tile_size in descending
// order. The last tile may be short. No two entries are equal.
void sort_each_tile(const Entry* entries, size_t count, Entry* sorted);

// Step 8.3f. `runs` holds runs of `width` entries, each in descending order. `width` is a power of
// two, the last run may be short, and no two entries are equal. merge_once makes runs of twice the
// width, and merge_all makes a single run. `count` is below 2^31, and `scratch` has 16 bytes an
// entry and a mebibyte more.
void merge_once(const Entry* runs, size_t count, size_t width, Entry* merged);
void merge_all(const Entry* runs, size_t count, size_t width, Entry* merged, Scratch scratch);

constexpr unsigned values_per_group = 256;

// Step 8.3g. Writes the maximum of each group of values. The last group may be short. NaNs are
// skipped, and a group that holds nothing else gets NaN.
void group_maxima(const float* values, size_t count, float* maxima);

// Step 8.3g. The index in each of the `k` entries of `groups` is the number of a group. Writes
// values_per_group entries for each: those of its values, and then 0s if the group is short.
void read_chosen_groups(const float* values, unsigned count, const Entry* groups, unsigned k,
                        Entry* entries);

constexpr unsigned small_sample_size = 256;  // step 8.3 takes 1,024

// Step 8.3h. `values` holds small_sample_size stretches of `stretch` values. sample[s] is the entry
// of one value of stretch s. The places within the stretches must be spread over all of a stretch.
void draw_sample(const float* values, unsigned stretch, Entry* sample);

// Step 8.3h. On random data, the chance that a sample of one value in `stretch` holds `*rank` or
// more of the k largest must be below 1%. With m = k / stretch, `*rank` may be 2 * m + 12 at most.
void rank_for_guess(unsigned k, unsigned stretch, unsigned* rank);

// Step 8.3i. sizes[0] is the number of values whose entries reach `guess`. sizes[1] is the number
// that reach `cut`, which is no lower, and `chosen` gets those in any order. `scratch` has 16 bytes
// a value and a mebibyte more.
void filter_twice(const float* values, size_t count, Entry guess, Entry cut, unsigned* sizes,
                  Entry* chosen, Scratch scratch);

// Step 8.3j. For each distance, writes its bin, the lowest distance of that bin, and the shift
// whose power of two is the bin's width. The bins are numbered from 0 upwards, without gaps. They
// are 1 wide up to 2^(fine_bits + 1), and each power of two from there on has 2^fine_bits of them.
void describe_bins(const Entry* distances, unsigned count, int fine_bits, unsigned* bins,
                   Entry* starts, int* shifts);
