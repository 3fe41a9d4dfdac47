// Step 1a: keys as ordered bits.
// A radix sort works on the digits of unsigned integers. These functions turn other keys into
// unsigned integers that sort in the same way, and turn them back.
#include <cstring>

#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned sign_bit = 0x80000000;
constexpr unsigned ordered_nan = 0xffffffff;

// A smaller value must get smaller bits.
__host__ __device__ unsigned to_ordered_bits(int value) {
  return static_cast<unsigned>(value) ^ sign_bit;
}

// A smaller value must get smaller bits. -0 and +0 get the same bits. All NaNs get the same bits
// too, which are larger than those of +infinity.
__host__ __device__ unsigned to_ordered_bits(float value) {
  if (value != value) return ordered_nan;
  unsigned bits;
  memcpy(&bits, &value, sizeof bits);
  const unsigned magnitude = bits & ~sign_bit;
  return bits == magnitude ? sign_bit + magnitude : sign_bit - magnitude;
}

// Undoes to_ordered_bits(float). A zero may come back with either sign, and a NaN as any NaN.
__host__ __device__ float from_ordered_bits(unsigned ordered) {
  const bool is_negative = ordered < sign_bit;
  const unsigned magnitude = is_negative ? sign_bit - ordered : ordered - sign_bit;
  const unsigned bits = is_negative ? sign_bit | magnitude : magnitude;
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;  // ordered_nan gives the largest magnitude, which is a NaN
}

// The rest of the file is given. It maps an array, with a thread for each value.

__global__ void map_each_int(const int* values, size_t count, unsigned* bits) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index < count) bits[index] = to_ordered_bits(values[index]);
}

__global__ void map_each_float(const float* values, size_t count, unsigned* bits, float* restored) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index >= count) return;
  const unsigned ordered = to_ordered_bits(values[index]);
  bits[index] = ordered;
  restored[index] = from_ordered_bits(ordered);
}

void map_ints(const int* values, size_t count, unsigned* bits) {
  if (count == 0) return;
  map_each_int<<<ceil_div(count, block_size), block_size>>>(values, count, bits);
}

void map_floats(const float* values, size_t count, unsigned* bits, float* restored) {
  if (count == 0) return;
  map_each_float<<<ceil_div(count, block_size), block_size>>>(values, count, bits, restored);
}
