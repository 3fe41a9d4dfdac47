#include "reference.hpp"

#include <cmath>

#include "steps.hpp"

LongestList reference_longest(const std::vector<size_t>& offsets) {
  LongestList longest{no_index, 0};
  for (size_t list = 0; list + 1 < offsets.size(); ++list) {
    const size_t length = offsets[list + 1] - offsets[list];
    if (list == 0 || length > longest.length) longest = {list, length};
  }
  return longest;
}

float reference_max(const std::vector<float>& values) {
  float maximum = -INFINITY;
  for (const float value : values) maximum = std::fmax(maximum, value);
  return maximum;
}

std::vector<float> reference_chunk_maxima(const std::vector<float>& values, size_t chunk_size) {
  std::vector<float> maxima;
  for (size_t index = 0; index < values.size(); ++index) {
    if (index % chunk_size == 0) maxima.push_back(-INFINITY);
    maxima.back() = std::fmax(maxima.back(), values[index]);
  }
  return maxima;
}
