// The parts of chapter 5. Each function here is given, and tests the device code above it in the
// part's file. All pointers are to device memory, and sums of `unsigned` are modulo 2^32.
#pragma once

#include "steps.hpp"

// Step 4a. The values are cut into groups of 32, and each group is scanned by itself.
// sums[i] becomes the sum of the values of its group up to and including i.
void scan_each_warp(const unsigned* values, size_t count, unsigned* sums);
// before[i] becomes the sum of the values of its group before i, and total[i] that of the group.
void scan_rows_of_weights(const unsigned* values, size_t count, unsigned* before, unsigned* total);
// The same, for values that are 0 or 1.
void scan_rows_of_flags(const unsigned* values, size_t count, unsigned* before, unsigned* total);

// Step 4b. The same for groups of `block_size`, which is a multiple of 32 up to 1,024.
void scan_each_block(const unsigned* values, size_t count, unsigned block_size, unsigned* before,
                     unsigned* total);

// In steps 5a to 5c, state 0 is `pending`, 1 is `counts_itself` and 2 is `counts_all_so_far`. No
// sum of counts reaches 2^62.

// Step 5a. Each tile publishes its state and count, unless that state is 0, and reads its status
// back. A tile that has not published has the count 0. A lone tile always publishes.
void read_back_statuses(const unsigned* states, const size_t* counts, size_t tiles,
                        unsigned* states_read, size_t* counts_read, Scratch scratch);

// Steps 5a, 5b and 5c, with a block for each tile: starts[i] becomes the sum of the counts before
// i.
void starts_by_waiting(const size_t* counts, size_t tiles, size_t* starts, Scratch scratch);
void starts_alone(const size_t* counts, size_t tiles, size_t* starts, Scratch scratch);
void starts_by_windows(const size_t* counts, size_t tiles, size_t* starts, Scratch scratch);

// Step 5b: one look-back from `tile`, whose own count is counts[tile]. Each earlier tile has
// published states[i] and counts[i]. At most one of them is late: it has state 0, and publishes
// counts[i] as its own count only after `tile` has published. No tile between it and `tile` is
// complete. `before` gets the sum found. `published_own` gets the own count that the late tile saw,
// and `published_all` the count of all so far at the end; each is 0 if there was none.
void replay_alone(const unsigned* states, const size_t* counts, size_t tile, size_t* before,
                  size_t* published_own, size_t* published_all, Scratch scratch);

// Step 5c: the window of the 32 tiles before `tile`. Here any tile may be pending, and stays so.
// `sum` gets lane 0's result. `usable` and `complete` have an element for each lane.
void replay_window(const unsigned* states, const size_t* counts, size_t tile, size_t* sum,
                   int* usable, int* complete, Scratch scratch);
// `before` gets the sum of the counts of all tiles before `tile`. A late tile is as in step 5b, but
// publishes without waiting for `tile`.
void replay_windows(const unsigned* states, const size_t* counts, size_t tile, size_t* before,
                    Scratch scratch);

// Step 5d: the exclusive scan and the stable compaction of steps.hpp.
void scan_in_registers(const unsigned* values, size_t count, unsigned* sums, Scratch scratch);
void keep_above_in_registers(const float* values, size_t count, float threshold, float* kept_values,
                             unsigned* kept, Scratch scratch);
