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

// The identity: it loses to every number, even to a real -infinity, whose index is lower.
__device__ Candidate nobody() { return {-INFINITY, no_index}; }

struct Better {
  // A NaN fails both comparisons, so as a challenger it never wins.
  __device__ Candidate operator()(Candidate best, Candidate challenger) const {
    if (challenger.value > best.value ||
        (challenger.value == best.value && challenger.index < best.index)) {
      return challenger;
    }
    return best;
  }
};

// A thread meets its elements in ascending order of index, so here a tie never wins, and one
// comparison does Better's work. It passes over -infinity, hence the second look.
__device__ Candidate best_of_share(const float* values, size_t count) {
  Candidate best = nobody();
  for_each_grid_stride(values, count, [&](float value, size_t at) {
    if (value > best.value) best = {value, at};
  });
  if (best.index != no_index) return best;
  for_each_grid_stride(values, count,
                       [&](float value, size_t at) { best = Better{}(best, {value, at}); });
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
