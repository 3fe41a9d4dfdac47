// Step 4.3 with Welford's update and a second launch.
#include "moments.cuh"
#include "steps.hpp"
#include "support/block_reduce.cuh"

constexpr unsigned threads = 128;
constexpr unsigned blocks = 4;

template <typename T>
__global__ void welford(const T* values, size_t count, Moments* partial) {
  const double origin = count > 0 ? values[0] : 0;
  Moments own{};
  for (size_t i = blockIdx.x * threads + threadIdx.x; i < count; i += blocks * threads) {
    const double value = values[i] - origin;
    const double before = value - own.mean;
    own.count += 1;
    own.mean += before / own.count;
    own.squared_deviations += before * (value - own.mean);
  }
  own = block_reduce(own, Merge{}, Moments{});
  if (threadIdx.x == 0) partial[blockIdx.x] = own;
}

template <typename T>
__global__ void finish(const T* values, size_t count, size_t ddof, const Moments* partial,
                       double* mean, double* variance) {
  Moments all{};
  for (unsigned block = 0; block < blocks; ++block) all = Merge{}(all, partial[block]);
  *mean = count > 0 ? values[0] + all.mean : NAN;
  *variance = variance_from(all.squared_deviations, count, ddof);
}

template <typename T>
void variance_one_pass(const T* values, size_t count, size_t ddof, double* mean, double* variance,
                       Scratch scratch) {
  Moments* partial = scratch.take<Moments>(blocks);
  welford<<<blocks, threads>>>(values, count, partial);
  finish<<<1, 1>>>(values, count, ddof, partial, mean, variance);
}
