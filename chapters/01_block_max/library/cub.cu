// CUB's reduction is called twice: first to ask how much temporary storage it needs, then to run.
#include <cmath>
#include <cub/device/device_reduce.cuh>

#include "steps.hpp"
#include "support/operators.cuh"

// DeviceReduce::Max is the short form, but it starts from the lowest finite float and compares
// with <, so it has other answers for no values and for NaNs.
void max_cub(const float* values, size_t count, float* maximum, Scratch scratch) {
  size_t bytes = 0;
  cub::DeviceReduce::Reduce(nullptr, bytes, values, maximum, count, Max{}, -INFINITY);
  char* storage = scratch.take<char>(bytes);
  cub::DeviceReduce::Reduce(storage, bytes, values, maximum, count, Max{}, -INFINITY);
}
