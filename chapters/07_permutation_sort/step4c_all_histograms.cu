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
  // TODO: count this block's share of the keys in shared memory, and hand the counts in.
}

// digit_totals has pass_count * digit_values elements, and holds garbage at first.
void total_digits(const float* keys, size_t rows, unsigned* digit_totals) {
  // TODO: prepare the totals, choose the grid and the block, and launch the kernel.
}
