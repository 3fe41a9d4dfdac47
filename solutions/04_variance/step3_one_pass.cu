// Step 3: one stable pass.
// Step 2 read the array twice because it needed the mean first. Here each thread measures from a
// value of its own instead, and the threads' results are merged without cancellation.
#include <algorithm>

#include "moments.cuh"
#include "steps.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 512;

__device__ unsigned ticket = 0;

// Sums the distances from `shift`, which stands in for the mean that is not known yet. Welford's
// update would be as accurate, but it divides for every value, and this loop only adds.
template <typename T>
__device__ Moments moments_of_thread(const T* values, size_t count, double origin) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (thread >= count) return {};
  const double shift = values[thread];  // an outlier here misleads one thread, not all of them

  unsigned seen = 0;
  double sum = 0;
  double sum_of_squares = 0;
  for_each_grid_stride(values, count, [&](T value, size_t) {
    const double distance = value - shift;
    ++seen;
    sum += distance;
    sum_of_squares += distance * distance;
  });
  return moments_from_sums(seen, shift - origin, sum, sum_of_squares);
}

// grid_reduce finds this overload and uses it in place of five merges, each with its division. It
// is the same trick once more: all lanes measure from lane 0's mean, and then only add.
__device__ Moments warp_reduce(Moments own, Merge) {
  const double shift = __shfl_sync(all_lanes, own.mean, 0);
  const double gap = own.mean - shift;
  const double count = warp_reduce(own.count, Sum{});
  const double sum = warp_reduce(own.count * gap, Sum{});
  const double sum_of_squares = warp_reduce(own.squared_deviations + own.count * gap * gap, Sum{});
  return moments_from_sums(count, shift, sum, sum_of_squares);
}

template <typename T>
__global__ void __launch_bounds__(block_size)
    mean_and_variance(const T* values, size_t count, size_t ddof, Moments* block_moments,
                      double* mean, double* variance) {
  // Means are measured from the first value until the end. A mean near 1e15 would be rounded to
  // eighths, and Merge needs the gaps between means to many more digits than that.
  const double origin = count > 0 ? values[0] : NAN;
  grid_reduce(moments_of_thread(values, count, origin), Merge{}, Moments{}, block_moments, &ticket,
              [&](Moments all) {
                *mean = origin + all.mean;
                *variance = variance_from(all.squared_deviations, count, ddof);
              });
}

template <typename T>
void variance_one_pass(const T* values, size_t count, size_t ddof, double* mean, double* variance,
                       Scratch scratch) {
  const size_t filling = grid_size(count, elements_per_round<T>(block_size),
                                   resident_blocks(mean_and_variance<T>, block_size));
  const size_t blocks = std::max(filling, ceil_div(count, most_values_per_shift * block_size));
  mean_and_variance<<<blocks, block_size>>>(values, count, ddof, scratch.take<Moments>(blocks),
                                            mean, variance);
}

template void variance_one_pass(const float*, size_t, size_t, double*, double*, Scratch);
template void variance_one_pass(const double*, size_t, size_t, double*, double*, Scratch);
