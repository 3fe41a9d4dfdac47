#include "reference.hpp"

#include <cmath>

double reference_reduce(std::span<const float> values, Operator op) {
  double largest = -INFINITY;
  double smallest = INFINITY;
  double sum = 0;
  for (const double value : values) {
    if (value > largest) largest = value;  // never true of a NaN
    if (value < smallest) smallest = value;
    sum += value;
  }
  if (op == Operator::max) return largest;
  return op == Operator::min ? smallest : sum;
}

Largest reference_argmax(std::span<const float> values) {
  Largest best{-INFINITY, no_index};
  for (size_t index = 0; index < values.size(); ++index) {
    if (std::isnan(values[index])) continue;
    if (best.index == no_index || values[index] > best.value) best = {values[index], index};
  }
  return best;
}

Difference reference_compare(std::span<const float> left, std::span<const float> right) {
  for (size_t index = 0; index < left.size(); ++index) {
    const bool both_nan = std::isnan(left[index]) && std::isnan(right[index]);
    if (left[index] == right[index] || both_nan) continue;
    const bool left_is_larger = left[index] > right[index] || std::isnan(left[index]);
    return {index, left_is_larger ? 1 : -1};
  }
  return {no_index, 0};
}
