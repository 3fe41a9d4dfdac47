// Step 1: sort everything.
// The shortest way to the k largest is to put all the values in order and read off the first k.
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <algorithm>

#include "entry.cuh"
#include "steps.hpp"
#include "support/limit.hpp"

struct MakeEntry {
  __host__ __device__ Entry operator()(float value, size_t index) const {
    return make_entry(value, index);
  }
};

void top_k_by_sorting(const float* values, size_t count, size_t k, unsigned* indices,
                      float* top_values, size_t* found, Scratch scratch) {
  refuse_above(max_value_count, count, "values");
  Entry* entries = scratch.take<Entry>(count);
  thrust::transform(thrust::device, values, values + count, thrust::counting_iterator<size_t>(0),
                    entries, MakeEntry{});
  thrust::sort(thrust::device, entries, entries + count, thrust::greater<Entry>{});
  write_answer(values, entries, std::min(k, count), indices, top_values, found);
}
