#include "reference.hpp"

#include <algorithm>
#include <cmath>

TopK reference_top_k(const std::vector<float>& values, size_t k) {
  struct Element {
    float value;
    unsigned index;
  };
  std::vector<Element> numbers;
  numbers.reserve(values.size());
  for (unsigned index = 0; index < values.size(); ++index) {
    if (!std::isnan(values[index])) numbers.push_back({values[index], index});
  }
  const auto cut = numbers.begin() + std::min(k, numbers.size());
  const auto comes_first = [](Element left, Element right) {
    return left.value != right.value ? left.value > right.value : left.index < right.index;
  };
  std::nth_element(numbers.begin(), cut, numbers.end(), comes_first);
  std::sort(numbers.begin(), cut, comes_first);

  TopK top;
  for (auto element = numbers.begin(); element != cut; ++element) {
    top.indices.push_back(element->index);
    top.values.push_back(element->value);
  }
  return top;
}
