// Step 1: sort once, gather many times.
// Only the row numbers travel with the keys. The order that comes out serves any number of columns.
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include "host_table.cuh"
#include "steps.hpp"
#include "support/limit.hpp"
#include "support/ordered_bits.cuh"

// Comparing floats gives no order once there is a NaN among them. Comparing these does.
struct OrderedBits {
  __host__ __device__ unsigned operator()(float key) const { return to_ordered_bits(key); }
};

void sort_table_thrust(const float* keys, const float* const* columns, unsigned column_count,
                       size_t rows, unsigned* order, float* const* sorted_columns,
                       Scratch scratch) {
  refuse_above(most_rows, rows, "rows");
  const auto sources = host_table(columns, column_count);
  const auto destinations = host_table(sorted_columns, column_count);
  unsigned* sortable_keys = scratch.take<unsigned>(rows);  // a copy, since sorting moves the keys
  thrust::transform(thrust::device, keys, keys + rows, sortable_keys, OrderedBits{});

  thrust::sequence(thrust::device, order, order + rows);
  thrust::stable_sort_by_key(thrust::device, sortable_keys, sortable_keys + rows, order);
  for (unsigned column = 0; column < column_count; ++column) {
    thrust::gather(thrust::device, order, order + rows, sources[column], destinations[column]);
  }
}
