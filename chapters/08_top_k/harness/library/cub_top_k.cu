// cub::DeviceTopK, from CCCL 3.2 on. It does less than the steps do: its k values come in no order,
// it breaks ties at the cut as it likes, and it does not skip NaNs.
#include <thrust/iterator/counting_iterator.h>

#include <algorithm>
#include <cub/device/device_topk.cuh>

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
