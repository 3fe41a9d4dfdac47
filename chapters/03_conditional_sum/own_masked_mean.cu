// Exercise: the mean of the values that a mask of bits selects. exercises.hpp has the contract.
#include "exercises.hpp"

void masked_mean(const float* values, const uint8_t* mask, size_t count, double* mean,
                 size_t* selected, Scratch scratch) {}
