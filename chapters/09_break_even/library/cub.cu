// The GPU's side of the race for the maximum and for sorting.
#include <cmath>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>

#include "steps.hpp"
#include "support/operators.cuh"

void max_cub(const float* values, size_t count, float* maximum, Scratch scratch) {
  size_t bytes = 0;
  cub::DeviceReduce::Reduce(nullptr, bytes, values, maximum, count, Max{}, -INFINITY);
  char* storage = scratch.take<char>(bytes);
  cub::DeviceReduce::Reduce(storage, bytes, values, maximum, count, Max{}, -INFINITY);
}

void sort_cub(const float* values, size_t count, float* sorted, Scratch scratch) {
  size_t bytes = 0;
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, values, sorted, count);
  char* storage = scratch.take<char>(bytes);
  cub::DeviceRadixSort::SortKeys(storage, bytes, values, sorted, count);
}
