#include "reference.hpp"

#include <cmath>
#include <map>

double entropy_term(double value) { return value == 0 ? 0 : value * std::log10(value); }

KeyedTable<double> reference_entropy(const KeyedTable<double>& rows, const KeyedTable<int>& counts,
                                     int min_count) {
  std::map<int, int> count_of;
  for (size_t row = 0; row < counts.keys.size(); ++row) {
    count_of[counts.keys[row]] = counts.values[row];
  }
  std::map<int, long double> sum_of;
  for (size_t row = 0; row < rows.keys.size(); ++row) {
    sum_of[rows.keys[row]] += entropy_term(rows.values[row]);
  }
  KeyedTable<double> kept;
  for (const auto& [key, sum] : sum_of) {
    if (count_of[key] >= min_count) kept.add_row(key, sum);
  }
  return kept;
}

SumsByKey reference_sums(const KeyedTable<double>& rows, size_t key_count) {
  std::vector<long double> sums(key_count);
  bool out_of_range = false;
  for (size_t row = 0; row < rows.keys.size(); ++row) {
    const int key = rows.keys[row];
    if (key >= 0 && static_cast<size_t>(key) < key_count) {
      sums[key] += rows.values[row];
    } else {
      out_of_range = true;
    }
  }
  return {{sums.begin(), sums.end()}, out_of_range};
}

KeyedTable<double> reference_runs(const KeyedTable<double>& rows) {
  KeyedTable<double> runs;
  long double sum = 0;
  for (size_t row = 0; row < rows.keys.size(); ++row) {
    sum += rows.values[row];
    if (row + 1 == rows.keys.size() || rows.keys[row + 1] != rows.keys[row]) {
      runs.add_row(rows.keys[row], sum);
      sum = 0;
    }
  }
  return runs;
}
