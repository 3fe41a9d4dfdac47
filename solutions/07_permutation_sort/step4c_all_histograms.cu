// Step 4c: all the histograms at once.
// Step 3 counted the digits anew in every pass. Sorting moves keys but does not change them, so one
// read of the input gives the totals for all four passes.
#include "parts.hpp"
#include "radix_digits.cuh"
#include "support/grid_stride.cuh"

// Adds to digit_totals[pass * digit_values + digit] the number of keys whose ordered bits have that
// digit in that pass.
template <typename Key>
__global__ void count_all_digits(const Key* keys, size_t rows, unsigned* digit_totals) {
  __shared__ unsigned counts[pass_count * digit_values];
  counts[threadIdx.x] = 0;
  __syncthreads();  // the counts are zero before anyone adds to them

  for_each_grid_stride<2>(keys, rows, [&](Key key, size_t) {
    const unsigned bits = to_ordered_bits(key);
    for (unsigned pass = 0; pass < pass_count; ++pass) {
      atomicAdd(&counts[pass * digit_values + digit_of(bits, pass)], 1U);
    }
  });
  __syncthreads();  // the block has finished counting before its counts are handed in
  if (counts[threadIdx.x] != 0) atomicAdd(&digit_totals[threadIdx.x], counts[threadIdx.x]);
}

// digit_totals has pass_count * digit_values elements, and holds garbage at first.
void total_digits(const float* keys, size_t rows, unsigned* digit_totals) {
  constexpr unsigned bins = pass_count * digit_values;  // a block has a thread for each
  cudaMemsetAsync(digit_totals, 0, bins * sizeof(unsigned));
  // Every block hands in its own counts, so there are no more blocks than can run at once.
  const unsigned blocks = grid_size(rows, elements_per_round<float, 2>(bins),
                                    resident_blocks(count_all_digits<float>, bins));
  count_all_digits<<<blocks, bins>>>(keys, rows, digit_totals);
}
