// CUB's reduction with an operator of ours, and its ArgMax.
#include <cmath>
#include <cub/device/device_reduce.cuh>

#include "steps.hpp"
#include "support/limit.hpp"
#include "support/operators.cuh"
#include "support/with_storage.hpp"

template <typename Combine>
void reduce(const float* values, size_t count, Combine combine, float identity, float* result,
            Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::Reduce(storage, bytes, values, result, count, combine, identity);
  });
}

void reduce_cub(const float* values, size_t count, Operator op, float* result, Scratch scratch) {
  switch (op) {
    case Operator::max: return reduce(values, count, Max{}, -INFINITY, result, scratch);
    case Operator::min: return reduce(values, count, Min{}, INFINITY, result, scratch);
    case Operator::sum: return reduce(values, count, Sum{}, 0.0f, result, scratch);
  }
}

void max_cub(const float* values, size_t count, float* maximum, Scratch scratch) {
  reduce(values, count, Max{}, -INFINITY, maximum, scratch);
}

// ArgMax agrees with step 2 when there is at least one value and no NaN.
#if CUB_VERSION >= 200800
void argmax_cub(const float* values, size_t count, float* maximum, size_t* index, Scratch scratch) {
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::ArgMax(storage, bytes, values, maximum, index, count);
  });
}
#else
// Before CUB 2.8 the answer is one pair, and its index is an int.
using Winner = cub::KeyValuePair<int, float>;

__global__ void split_winner(const Winner* winner, float* maximum, size_t* index) {
  *maximum = winner->value;
  *index = winner->key;
}

void argmax_cub(const float* values, size_t count, float* maximum, size_t* index, Scratch scratch) {
  refuse_above(INT32_MAX, count, "values");
  Winner* winner = scratch.take<Winner>(1);
  with_storage(scratch, [&](void* storage, size_t& bytes) {
    cub::DeviceReduce::ArgMax(storage, bytes, values, winner, count);
  });
  split_winner<<<1, 1>>>(winner, maximum, index);
}
#endif
