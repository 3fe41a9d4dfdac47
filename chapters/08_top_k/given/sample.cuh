// A small sample of an array, from which to guess a cut that somewhat more than k entries reach.
//
// Taught in step 8.3h: sampled_entry, safe_rank.
#pragma once

#include <cmath>

#include "entry.cuh"

// The array is divided into stretches of `stretch` values. Returns one entry of stretch `number`.
// Its place in the stretch varies, so that a pattern in the data cannot fool the whole sample.
__device__ inline Entry sampled_entry(const float* values, unsigned stretch, unsigned number) {
  constexpr unsigned golden_fraction = 0x9e3779b9;  // 0.618... times 2^32
  const unsigned fraction = (number + 1) * golden_fraction;
  const unsigned index = number * stretch + __umulhi(fraction, stretch);
  return make_entry(values[index], index);
}

// The sample holds one value in `stretch`. Returns a rank in it, from 1 for its largest entry,
// whose entry is very seldom one of the array's k largest.
inline unsigned safe_rank(unsigned k, unsigned stretch) {
  constexpr double rare = 1.0 / 500;
  const double expected = static_cast<double>(k) / stretch;  // winners in the sample
  if (expected < rare) return 1;
  return static_cast<unsigned>(expected + 4 * std::sqrt(expected) + 2);
}
