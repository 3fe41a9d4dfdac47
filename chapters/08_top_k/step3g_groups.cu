// Step 3g: the groups' maxima.
// The k largest values lie in the k groups with the largest maxima. One pass finds the maxima, and
// a view lets a selection read the chosen groups as if they were one short array.
#include "entry.cuh"
#include "parts.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned group_size = values_per_group;

// A warp for each group writes its maximum. NaNs are skipped, and a group that holds nothing else
// gets NaN. The last group may be short, and the last block may have warps without a group.
__global__ void find_group_maxima(const float* values, size_t count, float* maxima) {
  // TODO: let each lane find the maximum of its share of the group, and then combine the lanes.
}

// Given: all the elements of an array.
struct WholeArray {
  const float* values;
  unsigned size;

  __device__ Entry operator[](unsigned index) const { return make_entry(values[index], index); }
};

// The elements of some of an array's groups, one group after another.
struct ChosenGroups {
  WholeArray array;
  const Entry* groups;  // the entries of their maxima, whose indices are the numbers of the groups
  unsigned size;        // group_size for each group, even for a short one

  // The entry of the element at `position`, or no_entry where a short group has none.
  __device__ Entry operator[](unsigned position) const {
    // TODO: turn the position into an index of the whole array.
    return no_entry;
  }
};

// The rest is given. It tests your functions.

void group_maxima(const float* values, size_t count, float* maxima) {
  if (count == 0) return;
  const size_t threads = ceil_div(count, group_size) * warp_size;
  find_group_maxima<<<ceil_div(threads, block_size), block_size>>>(values, count, maxima);
}

__global__ void read_view(ChosenGroups view, Entry* entries) {
  const unsigned position = blockIdx.x * block_size + threadIdx.x;
  if (position < view.size) entries[position] = view[position];
}

void read_chosen_groups(const float* values, unsigned count, const Entry* groups, unsigned k,
                        Entry* entries) {
  if (k == 0) return;
  const ChosenGroups view{{values, count}, groups, k * group_size};
  read_view<<<ceil_div(view.size, block_size), block_size>>>(view, entries);
}
