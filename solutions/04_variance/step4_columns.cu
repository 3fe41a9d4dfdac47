// Step 4: one variance per column.
// The matrix is stored row by row, so neighbouring threads must take neighbouring columns. The rows
// are dealt out to `groups` groups, with a thread for each group and column. Thread t then reads
// elements t, t + threads, t + 2 * threads...: a grid-stride loop that never leaves its column, and
// is coalesced whether the matrix has three columns or three million.
#include <algorithm>
#include <numeric>
#include <type_traits>

#include "moments.cuh"
#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/early_launch.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned blocks_per_multiprocessor = 4;  // more would only leave more groups to fold
constexpr unsigned bytes_in_flight = 128;  // in loads of one element: a row may start anywhere
constexpr unsigned least_rows_per_group = 32;
constexpr unsigned groups_per_lane = 8;
constexpr unsigned fan_in = groups_per_lane * warp_size;  // groups that a warp folds into one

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

// A load that also has the L2 cache fetch the rest of its line of 128 bytes, which is faster than
// two warps asking for their parts at different times. CUDA C++ has no name for this hint, so it is
// written in PTX, NVIDIA's assembly language.
template <typename T>
__device__ T load_with_whole_line(const T* address) {
#if __CUDA_ARCH__ >= 800
  T value;
  if constexpr (std::is_same_v<T, float>) {
    asm("ld.global.nc.L2::128B.f32 %0, [%1];" : "=f"(value) : "l"(address));
  } else {
    asm("ld.global.nc.L2::128B.f64 %0, [%1];" : "=d"(value) : "l"(address));
  }
  return value;
#else
  return *address;
#endif
}

template <typename T>
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    fold_rows(const T* matrix, size_t cells, Results results) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t stride = results.threads();
  if (thread >= stride) return;
  if (cells == 0) return results.store(thread, Moments{});

  constexpr unsigned loads_in_flight = bytes_in_flight / sizeof(T);
  const double origin = matrix[thread % results.columns];
  const double shift = matrix[thread];
  unsigned seen = 0;
  double sum = 0;
  double sum_of_squares = 0;
  size_t next = thread;
  const auto add_batch = [&](auto is_inside) {
    T loaded[loads_in_flight];  // ask for all of them before waiting for the first
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      // Past the end, load the shift again: it is at distance 0, and adds nothing.
      loaded[load] = load_with_whole_line(&matrix[is_inside(next) ? next : thread]);
      seen += is_inside(next);
      next += stride;
    }
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const double distance = loaded[load] - shift;
      sum += distance;
      sum_of_squares += distance * distance;
    }
  };
  // Only the last batch can be short, so the others are compiled without the bounds checks.
  while (next + (loads_in_flight - 1) * stride < cells) add_batch([](size_t) { return true; });
  if (next < cells) add_batch([=](size_t cell) { return cell < cells; });

  results.store(thread, moments_from_sums(seen, shift - origin, sum, sum_of_squares));
}

__device__ Moments as_group(Moments group) { return group; }
__device__ Moments as_group(double value) { return {1, value, 0}; }

// The partial results are a matrix with the same columns and fewer rows, and a warp folds its share
// in the same way: it sums the distances of the means from one of them.
template <typename Cell>
__global__ void fold_moments(const Cell* partial, size_t cells, Results results) {
  wait_for_earlier_launch();
  const size_t warp = (size_t{blockIdx.x} * block_size + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  const size_t stride = results.threads();
  if (warp >= stride) return;

  const double shift = as_group(partial[warp]).mean;
  const auto index = [&](unsigned load) { return warp + (load * warp_size + lane) * stride; };
  Cell loaded[groups_per_lane];
#pragma unroll
  for (unsigned load = 0; load < groups_per_lane; ++load) {
    if (index(load) < cells) loaded[load] = partial[index(load)];
  }
  double seen = 0;
  double sum = 0;
  double sum_of_squares = 0;
#pragma unroll
  for (unsigned load = 0; load < groups_per_lane; ++load) {
    if (index(load) >= cells) break;
    const Moments group = as_group(loaded[load]);
    const double distance = group.mean - shift;
    seen += group.count;
    sum += group.count * distance;
    sum_of_squares += group.squared_deviations + group.count * distance * distance;
  }
  seen = warp_reduce(seen, Sum{});
  sum = warp_reduce(sum, Sum{});
  sum_of_squares = warp_reduce(sum_of_squares, Sum{});
  if (lane == 0) results.store(warp, moments_from_sums(seen, shift, sum, sum_of_squares));
}

// As many groups as fill the device once: one more would be a second, nearly empty wave. If there
// are enough, take a few less, so that the stride is whole warps and their loads stay aligned.
size_t groups_to_fill(size_t threads, size_t rows, size_t columns) {
  const size_t groups = std::min(threads / columns, rows / least_rows_per_group);
  const size_t aligning = warp_size / std::gcd(columns, warp_size);
  return groups >= aligning ? groups / aligning * aligning : groups;
}

template <typename T>
void column_variances(const T* matrix, size_t rows, size_t columns, size_t ddof, double* variances,
                      Scratch scratch) {
  if (columns == 0) return;
  const auto results_for = [&](size_t groups) {
    Moments* partial = groups > 1 ? scratch.take<Moments>(groups * columns) : nullptr;
    return Results{groups, columns, ddof, partial, variances};
  };
  const auto blocks_to_fold = [](Results results) {
    return ceil_div(results.threads() * warp_size, block_size);
  };
  const size_t full_device =
      size_t{multiprocessor_count()} * blocks_per_multiprocessor * block_size;

  // In a small matrix each value can be a group of one, and one launch does it all. Its loads are
  // not coalesced, but there are few of them.
  if (rows > 0 && rows <= fan_in && columns * warp_size <= full_device) {
    const Results results = results_for(1);
    fold_moments<<<blocks_to_fold(results), block_size>>>(matrix, rows * columns, results);
    return;
  }

  const size_t filling = groups_to_fill(full_device, rows, columns);
  const size_t groups = std::max(filling, ceil_div(rows, most_values_per_shift));
  const bool is_short = rows <= 2 * least_rows_per_group;  // it would not repay a second launch
  Results results = results_for(is_short ? 1 : groups);
  fold_rows<<<ceil_div(results.threads(), block_size), block_size>>>(matrix, rows * columns,
                                                                     results);
  while (results.groups > 1) {
    const Results earlier = results;
    results = results_for(ceil_div(earlier.groups, fan_in));
    launch_early(fold_moments<Moments>, blocks_to_fold(results), block_size, earlier.partial,
                 earlier.threads(), results);
  }
}

template void column_variances(const float*, size_t, size_t, size_t, double*, Scratch);
template void column_variances(const double*, size_t, size_t, size_t, double*, Scratch);
