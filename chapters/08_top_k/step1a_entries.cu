// Step 1a: entries.
// An entry packs a value and its index into one word, so that one integer comparison decides which
// of two elements comes first in the answer. No two elements have the same entry.
#include <cmath>

#include "parts.hpp"
#include "support/grid.cuh"
#include "support/ordered_bits.cuh"

constexpr unsigned block_size = 256;
constexpr int index_bits = 32;

// The upper half holds the value's ordered bits, or 0 for a NaN: less than -infinity. The lower
// half holds the index, inverted, so that the lower index makes the larger entry.
__host__ __device__ Entry make_entry(float value, unsigned index) {
  // TODO: pack the two halves.
  return Entry{0} << index_bits;
}

// The index that the entry was made from.
__host__ __device__ unsigned index_of(Entry entry) {
  // TODO: unpack the lower half.
  return 0;
}

// False for the entry of a NaN.
__host__ __device__ bool is_number(Entry entry) {
  // TODO: look at the upper half.
  return false;
}

// The value that the entry was made from, but +0 for either zero.
__device__ float value_of(Entry entry) {
  // TODO: undo to_ordered_bits. __uint_as_float makes a float of 32 bits.
  return NAN;
}

// The same with the sign of a zero. Only zeros are read again, since each read costs a sector.
__device__ float exact_value_of(Entry entry, const float* values) {
  // TODO: look a zero up in `values`.
  return value_of(entry);
}

// `sorted` holds `k` entries in descending order, so those of NaNs come last. Thread i writes place
// i of the answer, and exactly one thread writes `*found`.
__global__ void unpack_entries(const float* values, const Entry* sorted, size_t k,
                               unsigned* indices, float* top_values, size_t* found) {
  // TODO: if this place holds a number, write its index and its value.

  // TODO: in one thread, write how many of the entries are numbers.
}

// Turns the `k` largest entries, in descending order, into a step's results. `k` may be 0.
void write_answer(const float* values, const Entry* sorted, size_t k, unsigned* indices,
                  float* top_values, size_t* found) {
  // TODO: launch unpack_entries with enough threads.
}

// The rest is given. It tests your functions.

__global__ void pack_each(const float* values, const unsigned* indices, size_t count,
                          Entry* entries) {
  const size_t item = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (item < count) entries[item] = make_entry(values[item], indices[item]);
}

void pack_entries(const float* values, const unsigned* indices, size_t count, Entry* entries) {
  if (count == 0) return;
  pack_each<<<ceil_div(count, block_size), block_size>>>(values, indices, count, entries);
}

void unpack_answer(const float* values, const Entry* sorted, size_t k, unsigned* indices,
                   float* top_values, size_t* found) {
  write_answer(values, sorted, k, indices, top_values, found);
}
