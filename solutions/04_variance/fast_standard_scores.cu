// Standard scores in two passes.
// No score can be written before every value has been seen, so two readings are the least there can
// be. The first finds both the mean and the deviation, and nothing is stored in between but those.
#include "exercises.hpp"
#include "moments.cuh"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"

constexpr unsigned block_size = 256;

__device__ unsigned ticket = 0;

// A score is (value - mean) * factor. One division here saves one for every value.
struct Scale {
  double mean;
  double factor;
};

__device__ Moments summarise_share(const double* values, size_t count, double origin) {
  double visited = 0;
  double shift = 0;
  double distances = 0;
  double squared_distances = 0;
  for_each_grid_stride(values, count, [&](double value, size_t) {
    if (visited == 0) shift = value;  // this thread's first value, which costs no load of its own
    visited += 1;
    distances += value - shift;
    squared_distances += (value - shift) * (value - shift);
  });
  return moments_from_sums(visited, shift - origin, distances, squared_distances);
}

__global__ void find_scale(const double* values, size_t count, Moments* of_blocks, Scale* scale) {
  const double origin = values[0];
  const Moments share = summarise_share(values, count, origin);
  grid_reduce(share, Merge{}, Moments{}, of_blocks, &ticket, [&](Moments all) {
    const double deviation = sqrt(all.squared_deviations / all.count);
    *scale = {origin + all.mean, deviation > 0 ? 1 / deviation : 0};
  });
}

__global__ void apply_scale(const double* values, size_t count, const Scale* found,
                            double* scores) {
  const Scale scale = *found;
  const size_t threads = size_t{gridDim.x} * block_size;
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  for (size_t index = thread; index < count; index += threads) {
    scores[index] = (values[index] - scale.mean) * scale.factor;
  }
}

void standard_scores(const double* values, size_t count, double* scores, Scratch scratch) {
  if (count == 0) return;
  Scale* scale = scratch.take<Scale>(1);
  const size_t tile = elements_per_round<double>(block_size);

  const unsigned finders = grid_size(count, tile, resident_blocks(find_scale, block_size));
  find_scale<<<finders, block_size>>>(values, count, scratch.take<Moments>(finders), scale);

  const unsigned appliers = grid_size(count, tile, resident_blocks(apply_scale, block_size));
  apply_scale<<<appliers, block_size>>>(values, count, scale, scores);
}
