// Taught in step 7.3b: lanes_with_same_digit.
#pragma once

#include "radix_digits.cuh"
#include "support/grid.cuh"

// What __match_any_sync returns. That takes longer the more different digits the warp holds, and
// one ballot for each bit does not.
__device__ inline unsigned lanes_with_same_digit(unsigned digit) {
  unsigned different = 0;
#pragma unroll
  for (unsigned bit = 0; bit < digit_bits; ++bit) {
    const bool clear = (digit & (1U << bit)) == 0;
    const unsigned lanes_clear = __ballot_sync(all_lanes, clear);
    different |= clear ? ~lanes_clear : lanes_clear;
  }
  return ~different;
}
