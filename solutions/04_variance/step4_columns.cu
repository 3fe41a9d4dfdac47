// Step 4: one variance per column.
// The matrix is stored row by row, so neighbouring threads must take neighbouring columns. The rows
// are dealt out to `groups` groups, with a thread for each group and column. Thread t then reads
// elements t, t + threads, t + 2 * threads...: a grid-stride loop that never leaves its column, and
// is coalesced whether the matrix has three columns or three million.
#include <algorithm>

#include "moments.cuh"
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned loads_in_flight = 16;  // loads of one element: a row may start at any address
constexpr unsigned fan_in = 16;           // a phase leaves at most one group for every 16 rows

// Where a phase puts its results: moments for each group and column, or, once there is only one
// group, the variances.
struct Results {
  size_t groups;
  size_t columns;
  size_t ddof;
  Moments* partial;
  double* variances;

  __host__ __device__ size_t threads() const { return groups * columns; }

  __device__ void store(size_t thread, Moments moments) const {
    if (groups > 1) {
      partial[thread] = moments;
    } else {
      variances[thread] = variance_from(moments.squared_deviations, moments.count, ddof);
    }
  }
};

template <typename T>
__global__ void __launch_bounds__(block_size)
    fold_rows(const T* matrix, size_t cells, Results results) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t stride = results.threads();
  if (thread >= stride) return;
  if (cells == 0) return results.store(thread, Moments{});

  const double origin = matrix[thread % results.columns];
  const double shift = matrix[thread];
  unsigned seen = 0;
  double sum = 0;
  double sum_of_squares = 0;
  const auto add = [&](T value) {
    const double distance = value - shift;
    ++seen;
    sum += distance;
    sum_of_squares += distance * distance;
  };

  size_t next = thread;
  for (; next + (loads_in_flight - 1) * stride < cells; next += loads_in_flight * stride) {
    T loaded[loads_in_flight];  // ask for all of them before waiting for the first
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      loaded[load] = matrix[next + load * stride];
    }
#pragma unroll
    for (const T value : loaded) add(value);
  }
  for (; next < cells; next += stride) add(matrix[next]);

  results.store(thread, moments_from_sums(seen, shift - origin, sum, sum_of_squares));
}

// The partial results are a matrix with the same columns and fewer rows: fold it the same way.
__global__ void fold_moments(const Moments* partial, size_t cells, Results results) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (thread >= results.threads()) return;

  Moments merged{};
#pragma unroll 4
  for (size_t next = thread; next < cells; next += results.threads()) {
    merged = Merge{}(merged, partial[next]);
  }
  results.store(thread, merged);
}

template <typename T>
void column_variances(const T* matrix, size_t rows, size_t columns, size_t ddof, double* variances,
                      Scratch scratch) {
  if (columns == 0) return;
  const auto results_for = [&](size_t groups) {
    Moments* partial = groups > 1 ? scratch.take<Moments>(groups * columns) : nullptr;
    return Results{groups, columns, ddof, partial, variances};
  };

  // As many groups as the device can run at once: one more would be a second, nearly empty wave.
  const size_t resident_threads = size_t{resident_blocks(fold_rows<T>, block_size)} * block_size;
  const size_t groups = std::min(resident_threads / columns, rows / fan_in);
  Results results = results_for(std::max<size_t>(groups, 1));
  fold_rows<<<ceil_div(results.threads(), block_size), block_size>>>(matrix, rows * columns,
                                                                     results);
  while (results.groups > 1) {
    const Results earlier = results;
    results = results_for(ceil_div(earlier.groups, fan_in));
    fold_moments<<<ceil_div(results.threads(), block_size), block_size>>>(
        earlier.partial, earlier.threads(), results);
  }
}

template void column_variances(const float*, size_t, size_t, size_t, double*, Scratch);
template void column_variances(const double*, size_t, size_t, size_t, double*, Scratch);
