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
  unsigned different = 0;
#pragma unroll
  for (unsigned bit = 0; bit < digit_bits; ++bit) {
    const bool clear = (digit & (1U << bit)) == 0;
    const unsigned lanes_clear = __ballot_sync(all_lanes, clear);
    different |= clear ? ~lanes_clear : lanes_clear;
  }
  return ~different;
}

// A mask of the lanes that hold a smaller digit than this one.
__device__ unsigned lanes_with_smaller_digit(unsigned digit) {
  unsigned smaller = 0;  // judging by the bits seen so far
#pragma unroll
  for (unsigned bit = 0; bit < digit_bits; ++bit) {
    const bool is_zero = (digit >> bit) % 2 == 0;
    const unsigned zeros = __ballot_sync(all_lanes, is_zero);
    // A lane that differs in this bit is decided anew. The others keep their result.
    smaller = is_zero ? smaller & zeros : smaller | zeros;
  }
  return smaller;
}

// This lane's place, from 0 to 31, when the warp's digits are sorted stably.
__device__ unsigned place_in_warp(unsigned digit) {
  const unsigned lower_lanes = (1U << (threadIdx.x % warp_size)) - 1;
  const unsigned earlier_peers = __popc(lanes_with_same_digit(digit) & lower_lanes);
  return __popc(lanes_with_smaller_digit(digit)) + earlier_peers;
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
