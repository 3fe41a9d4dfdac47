// A value and its index in one word, so that one integer comparison decides which of two comes
// first in the answer. No two elements of an array have the same entry, even if their values tie.
//
// Taught in step 8.1a: make_entry, index_of, is_number, value_of, exact_value_of,
// unpack_entries, write_answer.
#pragma once

#include <cmath>

#include "support/grid.cuh"
#include "support/ordered_bits.cuh"

using Entry = unsigned long long;

constexpr int index_bits = 32;
constexpr Entry no_entry = 0;  // below every element's entry

// The value fills the upper half, where a NaN counts as 0: less than -infinity. The index fills the
// lower half, inverted, so that the lower index makes the larger entry.
__host__ __device__ inline Entry make_entry(float value, unsigned index) {
  const unsigned ordered = std::isnan(value) ? 0 : to_ordered_bits(value);
  return Entry{ordered} << index_bits | ~index;
}

__host__ __device__ inline unsigned index_of(Entry entry) { return ~static_cast<unsigned>(entry); }

__host__ __device__ inline bool is_number(Entry entry) { return entry >> index_bits != 0; }

// The value that the entry was made from, but +0 for either zero.
__device__ inline float value_of(Entry entry) {
  const unsigned ordered = entry >> index_bits;
  if (!is_number(entry)) return NAN;
  if (ordered >= sign_bit) return __uint_as_float(ordered - sign_bit);
  return -__uint_as_float(sign_bit - ordered);
}

// The same with the sign of a zero. Only zeros are read again, since each read costs a sector.
__device__ inline float exact_value_of(Entry entry, const float* values) {
  const float value = value_of(entry);
  return value == 0 ? values[index_of(entry)] : value;
}

// Thread i writes place i of the answer. The one just past the last number knows how many there
// are.
__global__ void unpack_entries(const float* values, const Entry* sorted, size_t k,
                               unsigned* indices, float* top_values, size_t* found) {
  const size_t place = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (place < k && is_number(sorted[place])) {
    indices[place] = index_of(sorted[place]);
    top_values[place] = exact_value_of(sorted[place], values);
  } else if (place == 0 || (place <= k && is_number(sorted[place - 1]))) {
    *found = place;
  }
}

// Turns the `k` largest entries, in descending order, into a step's results.
inline void write_answer(const float* values, const Entry* sorted, size_t k, unsigned* indices,
                         float* top_values, size_t* found) {
  constexpr unsigned threads = 256;
  unpack_entries<<<ceil_div(k + 1, threads), threads>>>(values, sorted, k, indices, top_values,
                                                        found);
}
