// Step own: the dot product and the cosine.
// The lesson states the problem, and chapters/02_warp_shuffle/exercises.hpp has the contract.
#include "exercises.hpp"

void dot_and_cosine(const float* left, const float* right, size_t count, float* dot, float* cosine,
                    Scratch scratch) {
  // TODO: write the kernels above this function, and launch them here.
}
