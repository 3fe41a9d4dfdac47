// Given to step 3: what a selection chooses from. A source has a `size` and gives an entry, or
// no_entry, for each position below it.
//
// Taught in step 8.3g: find_group_maxima, ChosenGroups.
#pragma once

#include "entry.cuh"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned group_size = 256;  // at k = 1,024 of 2^26, both selections are the same size

// All the elements of an array.
struct WholeArray {
  const float* values;
  unsigned size;

  __device__ Entry operator[](unsigned index) const { return make_entry(values[index], index); }
};

// The elements of some of an array's groups.
struct ChosenGroups {
  WholeArray array;
  const Entry* groups;
  unsigned size;

  __device__ Entry operator[](unsigned position) const {
    const unsigned group = index_of(groups[position / group_size]);
    const unsigned index = group * group_size + position % group_size;
    return index < array.size ? array[index] : no_entry;
  }
};

// A warp for each group. fmaxf gives NaN only if the group holds nothing else.
__global__ void find_group_maxima(const float* values, size_t count, float* maxima) {
  const size_t group = (size_t{blockIdx.x} * blockDim.x + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (group * group_size >= count) return;

  float maximum = NAN;
#pragma unroll
  for (unsigned offset = 0; offset < group_size; offset += warp_size) {
    const size_t index = group * group_size + offset + lane;
    maximum = fmaxf(maximum, index < count ? values[index] : NAN);
  }
  maximum = warp_reduce(maximum, Max{});
  if (lane == 0) maxima[group] = maximum;
}
