#pragma once

#include <cstddef>
#include <vector>

struct LongestList {
  size_t index;
  size_t length;
  bool operator==(const LongestList&) const = default;
};

LongestList reference_longest(const std::vector<size_t>& offsets);
float reference_max(const std::vector<float>& values);
std::vector<float> reference_chunk_maxima(const std::vector<float>& values, size_t chunk_size);
