// The covariance of two arrays, in one pass.
// TODO: write it. chapters/04_variance/exercises.hpp says what to compute.
#include "exercises.hpp"

void covariance_one_pass(const double* x, const double* y, size_t count, size_t ddof,
                         double* covariance, Scratch scratch) {}
