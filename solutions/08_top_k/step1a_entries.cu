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
  const unsigned ordered = std::isnan(value) ? 0 : to_ordered_bits(value);
  return Entry{ordered} << index_bits | ~index;
}

// The index that the entry was made from.
__host__ __device__ unsigned index_of(Entry entry) { return ~static_cast<unsigned>(entry); }

// False for the entry of a NaN.
__host__ __device__ bool is_number(Entry entry) { return entry >> index_bits != 0; }

// The value that the entry was made from, but +0 for either zero.
__device__ float value_of(Entry entry) {
  const unsigned ordered = entry >> index_bits;
  if (!is_number(entry)) return NAN;
  if (ordered >= sign_bit) return __uint_as_float(ordered - sign_bit);
  return -__uint_as_float(sign_bit - ordered);
}

// The same with the sign of a zero. Only zeros are read again, since each read costs a sector.
__device__ float exact_value_of(Entry entry, const float* values) {
  const float value = value_of(entry);
  return value == 0 ? values[index_of(entry)] : value;
}

// `sorted` holds `k` entries in descending order, so those of NaNs come last. Thread i writes place
// i of the answer, and exactly one thread writes `*found`.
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

// Turns the `k` largest entries, in descending order, into a step's results. `k` may be 0.
void write_answer(const float* values, const Entry* sorted, size_t k, unsigned* indices,
                  float* top_values, size_t* found) {
  const size_t threads = k + 1;  // the thread just past the last number writes *found
  unpack_entries<<<ceil_div(threads, block_size), block_size>>>(values, sorted, k, indices,
                                                                top_values, found);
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
