// The CPU's answers to the jobs in steps.hpp.
#pragma once

#include <cstddef>
#include <span>

#include "steps.hpp"

struct Largest {
  float value;
  size_t index;
};

struct Difference {
  size_t index;
  int sign;
};

// In double, so that a sum is much closer to the truth than any float sum it is compared with.
double reference_reduce(std::span<const float> values, Operator op);
Largest reference_argmax(std::span<const float> values);
Difference reference_compare(std::span<const float> left, std::span<const float> right);
