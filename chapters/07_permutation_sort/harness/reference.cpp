#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

template <typename Key>
std::vector<unsigned> reference_order(const std::vector<Key>& keys) {
  std::vector<std::pair<Key, unsigned>> pairs(keys.size());
  for (unsigned row = 0; row < keys.size(); ++row) pairs[row] = {keys[row], row};
  std::stable_sort(pairs.begin(), pairs.end(), [](const auto& left, const auto& right) {
    return std::isnan(right.first) ? !std::isnan(left.first) : left.first < right.first;
  });

  std::vector<unsigned> order(keys.size());
  for (size_t place = 0; place < keys.size(); ++place) order[place] = pairs[place].second;
  return order;
}

template std::vector<unsigned> reference_order(const std::vector<float>&);
template std::vector<unsigned> reference_order(const std::vector<int>&);

std::vector<unsigned> reference_lexicographic(const std::vector<std::vector<int>>& key_columns,
                                              size_t rows) {
  std::vector<unsigned> order(rows);
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(), [&](unsigned left, unsigned right) {
    for (const std::vector<int>& keys : key_columns) {
      if (keys[left] != keys[right]) return keys[left] < keys[right];
    }
    return false;
  });
  return order;
}

std::vector<float> reference_gather(const std::vector<float>& column,
                                    const std::vector<unsigned>& order) {
  std::vector<float> gathered(order.size());
  for (size_t place = 0; place < order.size(); ++place) gathered[place] = column[order[place]];
  return gathered;
}

std::vector<double> reference_running_totals(const std::vector<float>& column,
                                             const std::vector<unsigned>& order) {
  std::vector<double> totals(order.size());
  double total = 0;
  for (size_t place = 0; place < order.size(); ++place) {
    total += column[order[place]];
    totals[place] = total;
  }
  return totals;
}
