// The host functions that test the parts of chapter 7. Each skeleton says what its device functions
// must do.
//
// All pointers are to device memory, aligned only to their element. Inputs must not change. A key's
// digit in pass p is byte p of its ordered bits, counted from the lowest.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// Step 1a. Write each value's ordered bits, and the float that from_ordered_bits makes of them.
void map_ints(const int* values, size_t count, unsigned* bits);
void map_floats(const float* values, size_t count, unsigned* bits, float* restored);

// Step 3a, for at most 256 rows. Write each row's place after a split by bit 0, and the order of
// the keys by their lowest `bits` bits, of which there are at most 32.
void split_and_sort(const unsigned* keys, unsigned rows, unsigned bits, unsigned* places,
                    unsigned* order);

// Step 3b. Each group of 32 digits is one warp's, and `count` is a multiple of 32. Write each
// lane's two masks, and its place within its warp.
void rank_digits(const unsigned* digits, size_t count, unsigned* same, unsigned* smaller,
                 unsigned* places);

// Step 3c. The keys are cut into strips of 1,024. Write to counts[digit * strips + strip] how often
// the digit occurs in the strip, and to `table` the exclusive scan of those counts.
void plan_pass(const int* keys, size_t rows, unsigned pass, unsigned* counts, unsigned* table,
               Scratch scratch);

// Step 4a, for the tile that begins at row `first`. Write the key and the row of each thread's
// entries to `held`, the start and the length of each digit's run to `runs`, and the tile's table
// to `next_place`.
void load_and_plan(const int* keys, size_t first, size_t rows, unsigned pass, unsigned* held,
                   unsigned* runs, unsigned* next_place);

// Step 4b, for at most 4,608 rows. Write the order by the digit of one pass, or by the whole key.
void order_tile_by_digit(const int* keys, size_t rows, unsigned pass, unsigned* order);
void order_tile(const int* keys, size_t rows, unsigned* order);

// Step 4c. Write to digit_totals[pass * 256 + digit] how many keys have that digit in that pass.
void total_digits(const float* keys, size_t rows, unsigned* digit_totals);

// Step 4d: one moment of a pass. `early` holds the statuses of the tiles before `tile`, by tile and
// digit. Among the nearest `slow_tiles` tiles some are still 0, and get their word from `late`
// while the kernel runs. `counts` holds the tile's own count for each digit. For each digit, write
// the tile's status after announce, the result of find_place, and the status after that.
constexpr unsigned slow_tiles = 6;
void replay_tile(unsigned pass, unsigned tile, const unsigned* counts, const unsigned* digit_totals,
                 const unsigned* early, const unsigned* late, unsigned* announced, unsigned* places,
                 unsigned* published, Scratch scratch);

// Step 4d: whole passes, with a block for each tile. `counts` and `places` are by pass, tile and
// digit. Write the results of find_place.
void run_chains(unsigned tiles, unsigned passes, const unsigned* counts,
                const unsigned* digit_totals, unsigned* places, Scratch scratch);
