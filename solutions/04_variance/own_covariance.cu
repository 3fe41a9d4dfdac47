// The covariance of two arrays in one pass.
// It is step 3 with two of everything: two shifts, two origins, two means and two gaps. Where the
// variance squares a number, the covariance multiplies the one from x by the one from y.
#include <algorithm>

#include "exercises.hpp"
#include "moments.cuh"
#include "support/last_block.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned least_pairs_per_thread = 8;  // a thread's merges cost more than a few pairs do

__device__ unsigned ticket = 0;

// PairMoments{} is the empty group. The means are measured from x[0] and y[0].
struct PairMoments {
  double count;
  double mean_x;
  double mean_y;
  double products;  // the sum of the products of the deviations from these means
};

struct MergePairs {
  __device__ PairMoments operator()(PairMoments left, PairMoments right) const {
    if (right.count == 0) return left;  // for two empty groups, we would divide 0 by 0
    const double count = left.count + right.count;
    const double share = right.count / count;
    const double gap_x = right.mean_x - left.mean_x;
    const double gap_y = right.mean_y - left.mean_y;
    return {count, left.mean_x + gap_x * share, left.mean_y + gap_y * share,
            left.products + right.products + gap_x * gap_y * left.count * share};
  }
};

// The loads are of single elements, because x and y need not be aligned in the same way.
__device__ PairMoments pairs_of_thread(const double* x, const double* y, size_t count) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;
  if (thread >= count) return {};
  const double shift_x = x[thread];
  const double shift_y = y[thread];

  double pairs = 0;
  double sum_x = 0;
  double sum_y = 0;
  double sum_xy = 0;
  for (size_t index = thread; index < count; index += threads) {
    const double distance_x = x[index] - shift_x;
    const double distance_y = y[index] - shift_y;
    pairs += 1;
    sum_x += distance_x;
    sum_y += distance_y;
    sum_xy += distance_x * distance_y;
  }
  return {pairs, (shift_x - x[0]) + sum_x / pairs, (shift_y - y[0]) + sum_y / pairs,
          sum_xy - sum_x * sum_y / pairs};
}

__global__ void reduce_pairs(const double* x, const double* y, size_t count, size_t ddof,
                             PairMoments* of_blocks, double* covariance) {
  grid_reduce(pairs_of_thread(x, y, count), MergePairs{}, PairMoments{}, of_blocks, &ticket,
              [&](PairMoments all) { *covariance = variance_from(all.products, count, ddof); });
}

void covariance_one_pass(const double* x, const double* y, size_t count, size_t ddof,
                         double* covariance, Scratch scratch) {
  const size_t filling = grid_size(count, block_size * least_pairs_per_thread,
                                   resident_blocks(reduce_pairs, block_size));
  const size_t blocks = std::max(filling, ceil_div(count, most_values_per_shift * block_size));
  reduce_pairs<<<blocks, block_size>>>(x, y, count, ddof, scratch.take<PairMoments>(blocks),
                                       covariance);
}
