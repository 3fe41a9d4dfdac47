// The median, without sorting.
// Only a value is wanted, so there are no entries and no ties to break. Four histograms fix the
// median's ordered bits, a byte at a time, and the bits turn back into a float.
#include <cmath>

#include "exercises.hpp"
#include "support/block_scan.cuh"
#include "support/grid_stride.cuh"
#include "support/ordered_bits.cuh"

constexpr int digit_bits = 8;
constexpr int first_shift = 32 - digit_bits;
constexpr unsigned bin_count = 1U << digit_bits;
constexpr unsigned block_size = bin_count;  // one thread for each bin

// What one launch leaves for the next. It stays on the device, so the host never waits.
struct Search {
  unsigned prefix;  // the median's digits so far, with zeros below them
  unsigned rank;    // its place among the numbers that have those digits
  unsigned tally[bin_count];
};

__device__ float from_ordered_bits(unsigned bits) {
  return bits >= sign_bit ? __uint_as_float(bits - sign_bit) : -__uint_as_float(sign_bit - bits);
}

__global__ void tally_digit(const float* values, size_t count, int shift, Search* search) {
  __shared__ unsigned tally[bin_count];
  tally[threadIdx.x] = 0;
  __syncthreads();  // every bin is zero before anyone counts

  const unsigned prefix = search->prefix;
  for_each_grid_stride(values, count, [&](float value, size_t) {
    // Higher digits cancel if they equal the prefix, and otherwise make this too large for a bin.
    const unsigned digit = (to_ordered_bits(value) ^ prefix) >> shift;
    if (digit < bin_count && !std::isnan(value)) atomicAdd(&tally[digit], 1U);
  });
  __syncthreads();  // the block has finished counting before its bins are read
  atomicAdd(&search->tally[threadIdx.x], tally[threadIdx.x]);
}

// One block finds the median's bin, and clears the tally for the next digit.
__global__ void choose_digit(int shift, Search* search, float* median) {
  const unsigned in_bin = search->tally[threadIdx.x];
  search->tally[threadIdx.x] = 0;
  unsigned rank = search->rank;  // read before the scan's barrier, since one thread changes it
  const auto [below, total] = block_exclusive_scan(in_bin);
  if (total == 0) {
    if (threadIdx.x == 0) *median = NAN;
    return;
  }
  if (shift == first_shift) rank = (total - 1) / 2;  // the first tally holds all the numbers
  if (rank < below || rank >= below + in_bin) return;
  search->prefix |= threadIdx.x << shift;
  search->rank = rank - below;
  if (shift == 0) *median = from_ordered_bits(search->prefix);
}

void find_median(const float* values, size_t count, float* median, Scratch scratch) {
  Search* search = scratch.take<Search>(1);
  cudaMemsetAsync(search, 0, sizeof(Search));
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size),
                                    resident_blocks(tally_digit, block_size));
  for (int shift = first_shift; shift >= 0; shift -= digit_bits) {
    tally_digit<<<blocks, block_size>>>(values, count, shift, search);
    choose_digit<<<1, block_size>>>(shift, search, median);
  }
}
