// Step 3a: the moments of a group of values, and how two groups merge.
// Three numbers say all that the variance needs to know about a group. Merging is associative and
// has an identity, so a reduction can use it in place of +.
#include "parts.hpp"
#include "support/block_reduce.cuh"

constexpr unsigned block_size = 128;

// Moments{} is the empty group.
struct Moments {
  double count;
  double mean;
  double squared_deviations;  // their sum, measured from the group's own mean
};

// The moments of `count` values, from the sums of (value - shift) and of its square. `count` may
// be 0.
__device__ Moments moments_from_sums(double count, double shift, double sum,
                                     double sum_of_squares) {
  if (count == 0) return {};
  const double mean_distance = sum / count;
  return {count, shift + mean_distance, sum_of_squares - sum * mean_distance};
}

// The moments of two groups together. Either or both may be empty, and the means may be huge.
struct Merge {
  __host__ __device__ Moments operator()(Moments left, Moments right) const {
    if (right.count == 0) return left;  // for two empty groups, we would divide 0 by 0
    const double count = left.count + right.count;
    const double right_share = right.count / count;
    const double gap = right.mean - left.mean;
    return {
        count, left.mean + gap * right_share,
        left.squared_deviations + right.squared_deviations + gap * gap * left.count * right_share};
  }
};

// Runs as one block, and writes the moments of all `count` groups together. There may be fewer
// groups than threads, or many more.
__global__ void merge_in_block(const Moments* groups, size_t count, Moments* merged) {
  Moments own{};
  for (size_t group = threadIdx.x; group < count; group += block_size) {
    own = Merge{}(own, groups[group]);
  }
  const Moments all = block_reduce(own, Merge{}, Moments{});
  if (threadIdx.x == 0) *merged = all;
}

// The rest is given. It tests each of the three pieces above.

__global__ void convert_in_thread(double count, double shift, double sum, double sum_of_squares,
                                  Moments* moments) {
  *moments = moments_from_sums(count, shift, sum, sum_of_squares);
}

__global__ void merge_in_thread(const Moments* left, const Moments* right, Moments* merged) {
  *merged = Merge{}(*left, *right);
}

void convert_sums(double count, double shift, double sum, double sum_of_squares, double* moments) {
  convert_in_thread<<<1, 1>>>(count, shift, sum, sum_of_squares,
                              reinterpret_cast<Moments*>(moments));
}

void merge_two(const double* left, const double* right, double* merged) {
  merge_in_thread<<<1, 1>>>(reinterpret_cast<const Moments*>(left),
                            reinterpret_cast<const Moments*>(right),
                            reinterpret_cast<Moments*>(merged));
}

void merge_many(const double* groups, size_t count, double* merged) {
  merge_in_block<<<1, block_size>>>(reinterpret_cast<const Moments*>(groups), count,
                                    reinterpret_cast<Moments*>(merged));
}
