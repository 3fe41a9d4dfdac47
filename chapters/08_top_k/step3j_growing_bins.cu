// Step 3j: bins that grow.
// Bins of one width need to know how far the entries reach. Here each power of two is split into
// 2^fine_bits bins, so the bins grow with the distance, as the gaps between floats do.
#include "parts.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;

// The bin of a distance is below 64 * 2^fine_bits, and only the distance 0 is in bin 0.
__device__ unsigned growing_bin(Entry distance, int fine_bits) {
  // TODO: keep the distance's leading 1 and fine_bits more bits, and count the bins before them.
  return 0;
}

// A bin holds the 2^shift distances from `start` on.
struct BinRange {
  Entry start;
  int shift;
};

__device__ BinRange range_of_bin(unsigned bin, int fine_bits) {
  // TODO: undo growing_bin.
  return {0, 0};
}

// The rest is given. It tests your functions.

__global__ void describe_each(const Entry* distances, unsigned count, int fine_bits, unsigned* bins,
                              Entry* starts, int* shifts) {
  const unsigned item = blockIdx.x * block_size + threadIdx.x;
  if (item >= count) return;
  const unsigned bin = growing_bin(distances[item], fine_bits);
  const BinRange range = range_of_bin(bin, fine_bits);
  bins[item] = bin;
  starts[item] = range.start;
  shifts[item] = range.shift;
}

void describe_bins(const Entry* distances, unsigned count, int fine_bits, unsigned* bins,
                   Entry* starts, int* shifts) {
  if (count == 0) return;
  describe_each<<<ceil_div(count, block_size), block_size>>>(distances, count, fine_bits, bins,
                                                             starts, shifts);
}
