// Step 3: one stable pass.
// Step 2 read the array twice because it needed the mean first. Here each thread measures from a
// value of its own instead, and the threads' results are merged without cancellation.
#include <algorithm>

#include "moments.cuh"
#include "steps.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"

constexpr unsigned block_size = 512;

__device__ unsigned ticket = 0;

// Sums the distances from `shift`, which stands in for the mean that is not known yet. Welford's
// update would be as accurate, but it divides for every value, and this loop only adds.
template <typename T>
__device__ Moments moments_of_thread(const T* values, size_t count, double origin) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (thread >= count) return {};

  // TODO: choose a shift, and walk this thread's share of the array once, collecting what
  // moments_from_sums needs. The mean in the result must be measured from `origin`.
  return {};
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
