// Unsigned integers that sort as the numbers they stand for, so that a radix sort or a radix select
// can work on their digits.
//
// -0 and +0 get the same bits, because they compare equal. All NaNs get the largest bits: they
// come after +infinity and tie with each other.
//
// Taught in step 7.1a: to_ordered_bits.
#pragma once

#include <cuda_runtime.h>

#include <cstring>

constexpr unsigned sign_bit = 0x80000000;
constexpr unsigned ordered_nan = 0xffffffff;

// Two's complement is already in order, except that the negative half comes last.
__host__ __device__ inline unsigned to_ordered_bits(int value) {
  return static_cast<unsigned>(value) ^ sign_bit;
}

// A float is a sign and a magnitude. Count the magnitude up or down from the middle of the range.
__host__ __device__ inline unsigned to_ordered_bits(float value) {
  if (value != value) return ordered_nan;
  unsigned bits;
  memcpy(&bits, &value, sizeof bits);
  const unsigned magnitude = bits & ~sign_bit;
  return bits == magnitude ? sign_bit + magnitude : sign_bit - magnitude;
}
