// The other way to sort a table: zip the columns together, and let the sort carry whole rows
// through every pass. A tuple of more than ten elements needs CCCL 3.0, so zip.json asks for a
// header that came with that version.
#include <thrust/copy.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/execution_policy.h>

#include <utility>

#include "host_table.cuh"
#include "steps.hpp"
#include "support/limit.hpp"

constexpr unsigned zipped_columns = 12;  // the width of a zip is fixed when it is compiled

// Without it Thrust would call cudaMalloc in the middle of the timing.
struct ScratchAllocator {
  using value_type = char;
  Scratch scratch;
  char* allocate(size_t bytes) { return scratch.take<char>(bytes); }
  void deallocate(char*, size_t) {}
};

template <size_t... Column>
auto zip_rows(unsigned* order, const std::vector<float*>& columns, std::index_sequence<Column...>) {
  return thrust::make_zip_iterator(order, columns.at(Column)...);
}

void sort_table_zip(const float* keys, const float* const* columns, unsigned column_count,
                    size_t rows, unsigned* order, float* const* sorted_columns, Scratch scratch) {
  refuse_above(zipped_columns, column_count, "columns");
  const auto sources = host_table(columns, column_count);
  const auto destinations = host_table(sorted_columns, column_count);
  float* sorted_keys = scratch.take<float>(rows);
  ScratchAllocator allocator{scratch};
  const auto policy = thrust::cuda::par_nosync(allocator);

  // The sort works in place, and the inputs must not change.
  thrust::copy_n(policy, keys, rows, sorted_keys);
  thrust::sequence(policy, order, order + rows);
  for (unsigned column = 0; column < column_count; ++column) {
    thrust::copy_n(policy, sources[column], rows, destinations[column]);
  }
  const auto table = zip_rows(order, destinations, std::make_index_sequence<zipped_columns>{});
  thrust::stable_sort_by_key(policy, sorted_keys, sorted_keys + rows, table);
}
