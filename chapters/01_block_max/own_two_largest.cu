// Step own: the two largest values.
// The lesson states the problem, and chapters/01_block_max/exercises.hpp has the contract.
#include "exercises.hpp"

void two_largest(const float* values, size_t count, float* top, Scratch scratch) {
  // TODO: write the kernels above this function, and launch them here.
}
