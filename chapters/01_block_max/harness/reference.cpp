#include "reference.hpp"

#include <algorithm>
#include <cmath>

float reference_max(std::span<const float> values) {
  float largest = -INFINITY;
  for (const float value : values) {
    if (value > largest) largest = value;  // never true of a NaN
  }
  return largest;
}

std::vector<float> block_maxima(std::span<const float> values, size_t block_size) {
  std::vector<float> maxima;
  for (size_t first = 0; first < values.size(); first += block_size) {
    maxima.push_back(
        reference_max(values.subspan(first, std::min(block_size, values.size() - first))));
  }
  return maxima;
}
