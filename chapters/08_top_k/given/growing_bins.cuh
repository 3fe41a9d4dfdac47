// Bins for distances of unknown size. Each power of two is split into 2^fine_bits bins, so the
// bins grow with the distance, as the gaps between floats do.
//
// Taught in step 8.3j: growing_bin, range_of_bin.
#pragma once

#include "entry.cuh"

// The bin of a distance is below 64 * 2^fine_bits, and only the distance 0 is in bin 0.
__device__ inline unsigned growing_bin(Entry distance, int fine_bits) {
  const int length = 64 - __clzll(static_cast<long long>(distance));
  const int shift = max(length - 1 - fine_bits, 0);  // keeps the leading 1 and fine_bits more
  return (shift << fine_bits) + static_cast<unsigned>(distance >> shift);
}

// A bin holds the 2^shift distances from `start` on.
struct BinRange {
  Entry start;
  int shift;
};

__device__ inline BinRange range_of_bin(unsigned bin, int fine_bits) {
  const int shift = max(static_cast<int>(bin >> fine_bits) - 1, 0);
  const Entry leading_bits = bin - (shift << fine_bits);
  return {leading_bits << shift, shift};
}
