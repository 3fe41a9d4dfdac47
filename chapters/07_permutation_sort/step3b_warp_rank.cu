// Step 3b: rank the digits within a warp.
// Step 3a moved every entry once for each bit. Here the lanes of a warp compare whole 8-bit digits
// by ballots, so that an entry has to move only once for each digit.
#include "parts.hpp"
#include "radix_digits.cuh"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;

// All 32 lanes must call each of these three functions, with a digit below digit_values.

// A mask of the lanes that hold the same digit as this one. It includes this lane.
__device__ unsigned lanes_with_same_digit(unsigned digit) {
  // TODO: compare the digits one bit at a time, with a ballot for each bit.
  return 0;
}

// A mask of the lanes that hold a smaller digit than this one.
__device__ unsigned lanes_with_smaller_digit(unsigned digit) {
  // TODO: of the bits in which two digits differ, the highest decides.
  return 0;
}

// This lane's place, from 0 to 31, when the warp's digits are sorted stably.
__device__ unsigned place_in_warp(unsigned digit) {
  // TODO: count the lanes that must come before this one.
  return 0;
}

// The rest of the file is given. Each warp ranks 32 neighbouring digits.

__global__ void rank_each_warp(const unsigned* digits, size_t count, unsigned* same,
                               unsigned* smaller, unsigned* places) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index >= count) return;  // whole warps leave, since count is a multiple of 32
  const unsigned digit = digits[index];
  same[index] = lanes_with_same_digit(digit);
  smaller[index] = lanes_with_smaller_digit(digit);
  places[index] = place_in_warp(digit);
}

void rank_digits(const unsigned* digits, size_t count, unsigned* same, unsigned* smaller,
                 unsigned* places) {
  if (count == 0) return;
  rank_each_warp<<<ceil_div(count, block_size), block_size>>>(digits, count, same, smaller, places);
}
