// CUB's reduction, with this chapter's operator and identity.
#include <cmath>
#include <cub/device/device_reduce.cuh>

#include "steps.hpp"
#include "support/operators.cuh"
#include "support/with_storage.hpp"

// DeviceReduce::Max is the short form, but it starts from the lowest finite float and compares
// with <, so it has other answers for no values and for NaNs.
void max_cub(const float* values, size_t count, float* maximum, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::Reduce(storage, bytes, values, maximum, count, Max{}, -INFINITY);
  });
}
