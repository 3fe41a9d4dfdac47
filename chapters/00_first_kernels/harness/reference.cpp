#include "reference.hpp"

#include <algorithm>

std::vector<float> reference_sums(std::span<const float> left, std::span<const float> right) {
  std::vector<float> sums(left.size());
  for (size_t index = 0; index < sums.size(); ++index) sums[index] = left[index] + right[index];
  return sums;
}

std::vector<float> reference_flip(std::span<const float> image, size_t width, size_t height) {
  std::vector<float> flipped;
  for (size_t rows_left = height; rows_left > 0; --rows_left) {
    const std::span<const float> row = image.subspan((rows_left - 1) * width, width);
    flipped.insert(flipped.end(), row.begin(), row.end());
  }
  return flipped;
}

std::vector<float> reference_reverse(std::span<const float> values, size_t tile_size) {
  std::vector<float> reversed(values.begin(), values.end());
  for (size_t first = 0; first < values.size(); first += tile_size) {
    const size_t length = std::min(tile_size, values.size() - first);
    std::ranges::reverse(std::span(reversed).subspan(first, length));
  }
  return reversed;
}

size_t reference_count(std::span<const float> values, float threshold) {
  return std::ranges::count_if(values, [=](float value) { return value > threshold; });
}
