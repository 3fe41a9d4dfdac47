// The GPU's side of the race for the maximum and for sorting.
#include <cmath>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>

#include "steps.hpp"
#include "support/operators.cuh"
#include "support/with_storage.hpp"

void max_cub(const float* values, size_t count, float* maximum, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::Reduce(storage, bytes, values, maximum, count, Max{}, -INFINITY);
  });
}

void sort_cub(const float* values, size_t count, float* sorted, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceRadixSort::SortKeys(storage, bytes, values, sorted, count);
  });
}
