// What every radix sort of this chapter moves, and how it cuts a key into digits.
//
// No step teaches this: it holds only sizes, a type and functions of one line.
#pragma once

#include "support/ordered_bits.cuh"

constexpr unsigned key_bits = 32;
constexpr unsigned digit_bits = 8;
constexpr unsigned digit_values = 1 << digit_bits;
constexpr unsigned pass_count = key_bits / digit_bits;

// Aligned so that one 8-byte access moves both halves.
struct alignas(8) Entry {
  unsigned key;  // as ordered bits
  unsigned row;
};

// Pass 0 takes the lowest digit.
__device__ inline unsigned digit_of(unsigned key, unsigned pass) {
  return (key >> (pass * digit_bits)) % digit_values;
}

// The first pass reads the caller's keys, and the later ones read entries.
template <typename Key>
__device__ Entry load_entry(const Key* keys, size_t index) {
  return {to_ordered_bits(keys[index]), static_cast<unsigned>(index)};
}
__device__ inline Entry load_entry(const Entry* entries, size_t index) { return entries[index]; }

// The last pass writes the order, and the earlier ones write entries.
__device__ inline void store_entry(unsigned* order, Entry entry) { *order = entry.row; }
__device__ inline void store_entry(Entry* place, Entry entry) { *place = entry; }
