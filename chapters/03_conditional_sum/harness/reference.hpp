#pragma once

#include <cmath>
#include <cstddef>
#include <span>

// Which elements to add up. The default is all that are above -infinity.
struct Selection {
  size_t offset = 0;
  size_t stride = 1;
  float threshold = -INFINITY;
};

struct SelectedSum {
  double sum = 0;
  double magnitude = 0;  // the sum of the absolute values, which bounds the rounding error
  size_t visited = 0;    // elements that offset and stride select, above the threshold or not
};

SelectedSum reference_sum(std::span<const float> values, Selection selection);
