// Step 3: layer normalisation.
// It is the walk of step 2, with chapter 4's moments in place of the maximum and the sum.
#include "slice.cuh"
#include "steps.hpp"

// Moments{} is the empty group.
struct Moments {
  float count;
  float mean;
  float squared_deviations;
};

// The moments of two groups together. Either or both may be empty.
struct MergeMoments {
  __device__ Moments operator()(Moments left, Moments right) const {
    const float count = left.count + right.count;
    const float right_share = __fdividef(right.count, fmaxf(count, 1));
    const float gap = right.mean - left.mean;
    const float squares = left.squared_deviations + right.squared_deviations;
    return {count, left.mean + gap * right_share, squares + gap * gap * left.count * right_share};
  }
};

// The moments of those items that lie inside the row. The others are 0.
template <typename Team>
__device__ Moments moments_of(const Slice<Team>& slice, unsigned columns) {
  // Two passes cost no traffic here, and they need no shift.
  float count = 0;
  float sum = 0;
#pragma unroll
  for (unsigned item = 0; item < Team::items; ++item) {
    if (slice.is_inside(item, columns)) count += 1;
    sum += slice.items[item];
  }
  const float mean = __fdividef(sum, fmaxf(count, 1));
  float squares = 0;
#pragma unroll
  for (unsigned item = 0; item < Team::items; ++item) {
    const float deviation = slice.items[item] - mean;
    if (slice.is_inside(item, columns)) squares += deviation * deviation;
  }
  return {count, mean, squares};
}

// __restrict__ lets the compiler ask for gains and biases before the earlier results are stored.
template <typename Team>
__global__ void __launch_bounds__(Team::block_size)
    normalise_by_teams(const float* __restrict__ matrix, size_t rows, unsigned columns,
                       const float* __restrict__ gains, const float* __restrict__ biases,
                       float epsilon, float* __restrict__ normalised) {
  const size_t row = row_of_team<Team>();
  matrix += row * columns;
  normalised += row * columns;
  const unsigned chunks = row < rows ? chunks_in<Team>(columns) : 0;

  Slice<Team> slice;
  Moments own{};
  for (unsigned chunk = 0; chunk < chunks; ++chunk) {
    slice.load(matrix, columns, chunk, 0);
    own = MergeMoments{}(own, moments_of(slice, columns));
  }
  const Moments all = team_reduce<Team::threads>(own, MergeMoments{});
  const float factor = rsqrtf(all.squared_deviations / all.count + epsilon);

  for (unsigned left = chunks; left > 0; --left) {
    if (left != chunks) slice.load(matrix, columns, left - 1, 0);
    slice.store(normalised, columns, [&](float value, size_t column) {
      return (value - all.mean) * factor * gains[column] + biases[column];
    });
  }
}

void layer_norm(const float* matrix, size_t rows, size_t columns, const float* gains,
                const float* biases, float epsilon, float* normalised, cudaStream_t stream) {
  if (rows == 0) return;
  with_team_for(columns, [&]<typename Team>(Team) {
    const size_t blocks = ceil_div(rows, Team::per_block);
    normalise_by_teams<Team><<<blocks, Team::block_size, 0, stream>>>(matrix, rows, columns, gains,
                                                                      biases, epsilon, normalised);
  });
}
