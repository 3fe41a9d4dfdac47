// The tile that one block of the tuned sort works on.
//
// No step teaches this: it holds only sizes and types.
#pragma once

#include "radix_digits.cuh"
#include "support/grid.cuh"

constexpr unsigned sort_block_size = digit_values;  // thread d keeps the books of digit d
constexpr unsigned sort_warps = sort_block_size / warp_size;
constexpr unsigned sort_blocks_per_multiprocessor = 4;
constexpr unsigned entries_per_thread = 18;  // as many as four blocks have registers for
constexpr unsigned tile_size = sort_block_size * entries_per_thread;

using ThreadEntries = Entry[entries_per_thread];

// Lives in shared memory.
struct Tile {
  Entry entries[tile_size];
  unsigned next_place[sort_warps][digit_values];  // where a warp puts its next entry of a digit
};

// The entries of one digit within a sorted tile.
struct DigitRun {
  unsigned start;
  unsigned length;
};
