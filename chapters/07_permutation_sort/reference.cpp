#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace {

template <typename ComesBefore>
std::vector<unsigned> sorted_rows(size_t rows, ComesBefore comes_before) {
  std::vector<unsigned> order(rows);
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(), comes_before);
  return order;
}

}  // namespace

std::vector<unsigned> reference_order(const std::vector<float>& keys) {
  return sorted_rows(keys.size(), [&](unsigned left, unsigned right) {
    return std::isnan(keys[right]) ? !std::isnan(keys[left]) : keys[left] < keys[right];
  });
}

std::vector<unsigned> reference_order(const std::vector<int>& keys) {
  return sorted_rows(keys.size(),
                     [&](unsigned left, unsigned right) { return keys[left] < keys[right]; });
}

std::vector<unsigned> reference_lexicographic(const std::vector<std::vector<int>>& key_columns,
                                              size_t rows) {
  return sorted_rows(rows, [&](unsigned left, unsigned right) {
    for (const std::vector<int>& keys : key_columns) {
      if (keys[left] != keys[right]) return keys[left] < keys[right];
    }
    return false;
  });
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
