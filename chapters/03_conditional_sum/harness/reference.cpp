#include "reference.hpp"

#include <algorithm>

SelectedSum reference_sum(std::span<const float> values, Selection selection) {
  const size_t stride = std::min(selection.stride, values.size());  // the index must not wrap
  SelectedSum total;
  for (size_t index = selection.offset; index < values.size(); index += stride) {
    const double term = values[index] > selection.threshold ? values[index] : 0.0f;
    total.sum += term;
    total.magnitude += std::abs(term);
    ++total.visited;
  }
  return total;
}
