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
    // TODO
    return {};
  }
};

// The moments of those items that lie inside the row. The others are 0.
template <typename Team>
__device__ Moments moments_of(const Slice<Team>& slice, unsigned columns) {
  // TODO
  return {};
}

// __restrict__ lets the compiler ask for gains and biases before the earlier results are stored.
template <typename Team>
__global__ void __launch_bounds__(Team::block_size)
    normalise_by_teams(const float* __restrict__ matrix, size_t rows, unsigned columns,
                       const float* __restrict__ gains, const float* __restrict__ biases,
                       float epsilon, float* __restrict__ normalised) {
  // TODO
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
