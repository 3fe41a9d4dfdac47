// Step 2: argmax.
// Step 1 reduced floats. Here the same reduction runs on pairs of a value and its index. The
// operator breaks ties itself, so the order in which threads meet makes no difference.
#include <cmath>

#include "steps.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"

constexpr unsigned block_size = 512;

__device__ unsigned tickets_drawn = 0;  // for grid_reduce; step 3 explains it

struct Candidate {
  float value;
  size_t index;
};

// The identity: it must lose to every number, -infinity included.
__device__ Candidate nobody() {
  // TODO: return the right value and index.
  return {};
}

struct Better {
  __device__ Candidate operator()(Candidate best, Candidate challenger) const {
    // TODO: the larger value wins, and on a tie the lower index. A NaN challenger never wins.
    return best;
  }
};

__device__ Candidate best_of_share(const float* values, size_t count) {
  Candidate best = nobody();
  // TODO: find the best candidate in this thread's share of the array. for_each_grid_stride
  // calls a function of your choice with each value and its index.
  return best;
}

__global__ void __launch_bounds__(block_size)
    argmax_of_all(const float* values, size_t count, Candidate* block_winners, float* maximum,
                  size_t* index) {
  const Candidate best = best_of_share(values, count);
  grid_reduce(best, Better{}, nobody(), block_winners, &tickets_drawn, [&](Candidate winner) {
    *maximum = winner.value;
    *index = winner.index;
  });
}

void argmax(const float* values, size_t count, float* maximum, size_t* index, Scratch scratch) {
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size),
                                    resident_blocks(argmax_of_all, block_size));
  argmax_of_all<<<blocks, block_size>>>(values, count, scratch.take<Candidate>(blocks), maximum,
                                        index);
}
