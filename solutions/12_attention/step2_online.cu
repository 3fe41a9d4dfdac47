// Step 2: the online softmax.
// Step 1 read each row three times. Here one pass finds the maximum and the sum together, and a row
// that fits into its team's registers is never read again.
#include "normaliser.cuh"
#include "slice.cuh"
#include "steps.hpp"

template <typename Team>
__global__ void __launch_bounds__(Team::block_size)
    softmax_by_teams(const float* __restrict__ scores, size_t rows, unsigned columns,
                     float* __restrict__ weights) {
  const size_t row = row_of_team<Team>();
  scores += row * columns;
  weights += row * columns;
  // A team without a row has no chunks, but it must stay for the shuffles of its warp.
  const unsigned chunks = row < rows ? chunks_in<Team>(columns) : 0;

  Slice<Team> slice;
  Normaliser own = no_scores();
  for (unsigned chunk = 0; chunk < chunks; ++chunk) {
    slice.load(scores, columns, chunk, -INFINITY);
    own = Merge{}(own, normaliser_of(slice.items));
  }
  const Normaliser all = team_reduce<Team::threads>(own, Merge{});
  const float factor = factor_for(all.sum);

  // Backwards: the last chunk is still in registers, and those before it are the likeliest to be
  // still in the cache.
  for (unsigned left = chunks; left > 0; --left) {
    if (left != chunks) slice.load(scores, columns, left - 1, -INFINITY);
    slice.store(weights, columns,
                [&](float score, size_t) { return __expf(score - all.maximum) * factor; });
  }
}

void softmax_online(const float* scores, size_t rows, size_t columns, float* weights,
                    cudaStream_t stream) {
  if (rows == 0) return;
  with_team_for(columns, [&]<typename Team>(Team) {
    const size_t blocks = ceil_div(rows, Team::per_block);
    softmax_by_teams<Team><<<blocks, Team::block_size, 0, stream>>>(scores, rows, columns, weights);
  });
}
