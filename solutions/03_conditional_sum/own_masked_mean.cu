// Exercise: the mean of the values that a mask of bits selects.
// Two means cannot be combined without their counts. So reduce a sum and a count together, and
// divide once, at the very end.
#include "exercises.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned bits_per_byte = 8;

struct Tally {
  double sum;
  size_t count;
};

struct AddTallies {
  __device__ Tally operator()(Tally left, Tally right) const {
    return {left.sum + right.sum, left.count + right.count};
  }
};

__device__ unsigned tickets_drawn = 0;

__device__ bool is_selected(const uint8_t* mask, size_t index) {
  return (mask[index / bits_per_byte] >> (index % bits_per_byte) & 1) != 0;
}

__global__ void average_selected(const float* values, const uint8_t* mask, size_t count,
                                 Tally* block_tallies, double* mean, size_t* selected) {
  const Tally nothing = {0.0, 0};
  Tally mine = nothing;
  for_each_grid_stride(values, count, [&](float value, size_t index) {
    // Test the bit instead of multiplying by it, since 0 times NaN is NaN.
    if (is_selected(mask, index)) mine = AddTallies{}(mine, {value, 1});
  });
  grid_reduce(mine, AddTallies{}, nothing, block_tallies, &tickets_drawn, [&](Tally all) {
    *selected = all.count;
    *mean = all.sum / static_cast<double>(all.count);  // 0.0 / 0.0 is NaN, as the contract asks
  });
}

void masked_mean(const float* values, const uint8_t* mask, size_t count, double* mean,
                 size_t* selected, Scratch scratch) {
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size),
                                    resident_blocks(average_selected, block_size));
  Tally* block_tallies = scratch.take<Tally>(blocks);
  average_selected<<<blocks, block_size>>>(values, mask, count, block_tallies, mean, selected);
}
