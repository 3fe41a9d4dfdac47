// The cross-entropy loss of each row of scores, in one pass, with a warp for each row.
// Each lane keeps a running peak and total of every 32nd score, and shuffles bring them together.
#include <cfloat>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned rows_per_block = block_size / warp_size;

struct Tally {
  float peak;
  float total;  // of exp(score - peak)
};

__device__ Tally tally_lane(const float* row, size_t columns, unsigned lane) {
  Tally own = {-FLT_MAX, 0};
  for (size_t column = lane; column < columns; column += warp_size) {
    const float score = row[column];
    const float peak = fmaxf(own.peak, score);
    own = {peak, own.total * expf(own.peak - peak) + expf(score - peak)};
  }
  return own;
}

// Every lane gets the tally of the whole warp.
__device__ Tally tally_warp(Tally own) {
  for (unsigned distance = warp_size / 2; distance > 0; distance /= 2) {
    const float other_peak = __shfl_xor_sync(all_lanes, own.peak, distance);
    const float other_total = __shfl_xor_sync(all_lanes, own.total, distance);
    const float peak = fmaxf(own.peak, other_peak);
    own.total = own.total * expf(own.peak - peak) + other_total * expf(other_peak - peak);
    own.peak = peak;
  }
  return own;
}

__global__ void loss_of_each_row(const float* scores, size_t rows, size_t columns,
                                 const unsigned* answers, float* losses) {
  const size_t row = size_t{blockIdx.x} * rows_per_block + threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (row >= rows) return;

  scores += row * columns;
  const Tally all = tally_warp(tally_lane(scores, columns, lane));
  if (lane != 0) return;
  // The weight itself may be too small for a float, so take its logarithm on paper.
  losses[row] = logf(all.total) + (all.peak - scores[answers[row]]);
}

void cross_entropy(const float* scores, size_t rows, size_t columns, const unsigned* answers,
                   float* losses) {
  if (rows == 0) return;
  loss_of_each_row<<<ceil_div(rows, rows_per_block), block_size>>>(scores, rows, columns, answers,
                                                                   losses);
}
