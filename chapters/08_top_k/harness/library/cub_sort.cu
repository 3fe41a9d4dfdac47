// CUB's radix sort of all the values with their indices. It is stable, which settles the ties.
#include <algorithm>
#include <cub/device/device_radix_sort.cuh>

#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"
#include "support/with_storage.hpp"

constexpr unsigned block_size = 256;

__global__ void number_elements(unsigned* indices, size_t count) {
  for (size_t index = blockIdx.x * block_size + threadIdx.x; index < count;
       index += gridDim.x * block_size) {
    indices[index] = index;
  }
}

// CUB sorts by bits, so NaNs come first or, if their sign is set, last.
__device__ size_t count_leading_nans(const float* sorted, size_t count) {
  const auto leads = [](float value) { return isnan(value) && !signbit(value); };
  if (count == 0 || !leads(sorted[0])) return 0;
  size_t low = 0;
  while (low < count) {
    const size_t middle = (low + count) / 2;
    if (leads(sorted[middle])) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

__global__ void copy_first_numbers(const float* sorted, const unsigned* sorted_indices,
                                   size_t count, size_t k, unsigned* indices, float* top_values,
                                   size_t* found) {
  const size_t first = count_leading_nans(sorted, count);
  const auto is_taken = [=](size_t place) {
    return place < k && first + place < count && !isnan(sorted[first + place]);
  };
  const size_t place = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (is_taken(place)) {
    indices[place] = sorted_indices[first + place];
    top_values[place] = sorted[first + place];
  } else if (place == 0 || is_taken(place - 1)) {
    *found = place;
  }
}

void top_k_cub_sort(const float* values, size_t count, size_t k, unsigned* indices,
                    float* top_values, size_t* found, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  unsigned* positions = scratch.take<unsigned>(count);
  unsigned* sorted_indices = scratch.take<unsigned>(count);
  float* sorted = scratch.take<float>(count);
  const unsigned blocks =
      grid_size(count, block_size, resident_blocks(number_elements, block_size));
  number_elements<<<blocks, block_size>>>(positions, count);

  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceRadixSort::SortPairsDescending(storage, bytes, values, sorted, positions,
                                              sorted_indices, static_cast<unsigned>(count));
  });

  k = std::min(k, count);
  copy_first_numbers<<<ceil_div(k + 1, block_size), block_size>>>(sorted, sorted_indices, count, k,
                                                                  indices, top_values, found);
}
