#include "reference.hpp"

#include <algorithm>
#include <cmath>

TopK reference_top_k(const std::vector<float>& values, size_t k) {
  struct Element {
    float value;
    unsigned index;
  };
  const auto comes_first = [](Element left, Element right) {
    return left.value != right.value ? left.value > right.value : left.index < right.index;
  };

  // Keep only the best k now and then. A later value must then beat the best that was dropped.
  std::vector<Element> best;
  float dropped = NAN;
  for (unsigned index = 0; index < values.size(); ++index) {
    if (std::isnan(values[index]) || values[index] <= dropped) continue;
    best.push_back({values[index], index});
    if (best.size() / 2 > k) {
      std::nth_element(best.begin(), best.begin() + k, best.end(), comes_first);
      dropped = best[k].value;
      best.resize(k);
    }
  }
  std::sort(best.begin(), best.end(), comes_first);
  best.resize(std::min(k, best.size()));

  TopK top;
  for (const Element element : best) {
    top.indices.push_back(element.index);
    top.values.push_back(element.value);
  }
  return top;
}
