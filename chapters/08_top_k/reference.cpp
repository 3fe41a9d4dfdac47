#include "reference.hpp"

#include <algorithm>
#include <cmath>

TopK reference_top_k(const std::vector<float>& values, size_t k) {
  std::vector<unsigned> order;
  for (size_t index = 0; index < values.size(); ++index) {
    if (!std::isnan(values[index])) order.push_back(index);
  }
  const auto comes_first = [&](unsigned left, unsigned right) {
    return values[left] != values[right] ? values[left] > values[right] : left < right;
  };
  const auto cut = order.begin() + std::min(k, order.size());
  std::partial_sort(order.begin(), cut, order.end(), comes_first);

  TopK top{{order.begin(), cut}, {}};
  for (const unsigned index : top.indices) top.values.push_back(values[index]);
  return top;
}
