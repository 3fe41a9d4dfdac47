// cub::DeviceTopK, from CCCL 3.2 on. It does less than the steps do: its k values come in no order,
// it breaks ties at the cut as it likes, and it does not skip NaNs.
#include <thrust/iterator/counting_iterator.h>

#include <algorithm>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_topk.cuh>
#include <cuda/std/functional>

#include "steps.hpp"
#include "support/limit.hpp"
#include "support/with_storage.hpp"

void top_k_cub_top_k(const float* values, size_t count, size_t k, unsigned* indices,
                     float* top_values, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  k = std::min(k, count);
  namespace execution = cuda::execution;
  const auto any_order = execution::require(execution::determinism::not_guaranteed,
                                            execution::output_ordering::unsorted);
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceTopK::MaxPairs(storage, bytes, values, top_values,
                              thrust::counting_iterator<unsigned>(0), indices,
                              static_cast<unsigned>(count), static_cast<unsigned>(k), any_order);
  });
}

// The same, and then the faster of CUB's two sorts. Equal values still come in any order.
void top_k_cub_top_k_sorted(const float* values, size_t count, size_t k, unsigned* indices,
                            float* top_values, Scratch scratch) {
  constexpr size_t most_to_merge = 300'000;  // where the two take the same time on an H100
  const unsigned winners = std::min(k, count);
  if (winners <= most_to_merge) {
    top_k_cub_top_k(values, count, k, indices, top_values, scratch);
    return with_storage(scratch, [&](void* storage, size_t& bytes) {
      cub::DeviceMergeSort::SortPairs(storage, bytes, top_values, indices, winners,
                                      cuda::std::greater<float>{});
    });
  }
  unsigned* unsorted_indices = scratch.take<unsigned>(winners);
  float* unsorted = scratch.take<float>(winners);
  top_k_cub_top_k(values, count, k, unsorted_indices, unsorted, scratch);
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceRadixSort::SortPairsDescending(storage, bytes, unsorted, top_values,
                                              unsorted_indices, indices, winners);
  });
}
