// The median, without sorting.
// The lesson has the problem, and exercises.hpp has the contract.
#include "exercises.hpp"

void find_median(const float* values, size_t count, float* median, Scratch scratch) {
  // TODO
}
