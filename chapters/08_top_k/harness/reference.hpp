#pragma once

#include <cstddef>
#include <vector>

struct TopK {
  std::vector<unsigned> indices;
  std::vector<float> values;
};

// The `k` largest values that are not NaN: largest first, lower index first among equals.
TopK reference_top_k(const std::vector<float>& values, size_t k);
