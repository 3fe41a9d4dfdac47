// Step 2a: a maximum and a sum, found together.
// Two numbers say all that softmax needs to know about a group of scores. Like chapter 4's moments,
// they can be merged in any grouping, so one reduction does the work of two.
#include <cfloat>

#include "parts.hpp"
#include "support/block_reduce.cuh"

constexpr unsigned block_size = 128;

struct Normaliser {
  float maximum;
  float sum;  // of exp(score - maximum)
};

// The empty group, and the identity of Merge. With -INFINITY, merging two of them would compute
// -INFINITY - -INFINITY, which is NaN.
__device__ Normaliser no_scores() { return {-FLT_MAX, 0}; }

// The normaliser of scores that one thread holds. Any or all of them may be -INFINITY.
template <unsigned Count>
__device__ Normaliser normaliser_of(const float (&scores)[Count]) {
  Normaliser group = no_scores();
  for (const float score : scores) group.maximum = fmaxf(group.maximum, score);
  for (const float score : scores) group.sum += __expf(score - group.maximum);
  return group;
}

// The normaliser of two groups together. Either or both may be empty.
struct Merge {
  __device__ Normaliser operator()(Normaliser left, Normaliser right) const {
    const float maximum = fmaxf(left.maximum, right.maximum);
    return {maximum, left.sum * __expf(left.maximum - maximum) +
                         right.sum * __expf(right.maximum - maximum)};
  }
};

// What to multiply exp(score - maximum) by, to get a weight. If all scores are masked, the sum is
// 0.
__device__ float factor_for(float sum) { return sum == 0 ? 0 : 1 / sum; }

// Runs as one block, and reads each of the `count` scores once.
__global__ void summarise_in_block(const float* scores, size_t count, Normaliser* normaliser) {
  Normaliser own = no_scores();
  for (size_t index = threadIdx.x; index < count; index += block_size) {
    const float score[] = {scores[index]};
    own = Merge{}(own, normaliser_of(score));
  }
  own = block_reduce(own, Merge{}, no_scores());
  if (threadIdx.x == 0) *normaliser = own;
}

// The rest is given. It tests each of the three pieces above.

__global__ void summarise_in_thread(const float* scores, Normaliser* normaliser) {
  float held[8];
  for (float& score : held) score = *scores++;
  *normaliser = normaliser_of(held);
}

__global__ void merge_in_thread(const Normaliser* left, const Normaliser* right,
                                Normaliser* merged) {
  *merged = Merge{}(*left, *right);
}

void summarise_eight(const float* scores, float* normaliser) {
  summarise_in_thread<<<1, 1>>>(scores, reinterpret_cast<Normaliser*>(normaliser));
}

void merge_two(const float* left, const float* right, float* merged) {
  merge_in_thread<<<1, 1>>>(reinterpret_cast<const Normaliser*>(left),
                            reinterpret_cast<const Normaliser*>(right),
                            reinterpret_cast<Normaliser*>(merged));
}

void summarise_many(const float* scores, size_t count, float* normaliser) {
  summarise_in_block<<<1, block_size>>>(scores, count, reinterpret_cast<Normaliser*>(normaliser));
}
