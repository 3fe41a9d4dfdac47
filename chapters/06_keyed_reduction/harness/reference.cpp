#include "reference.hpp"

#include <map>

KeyedTable<Total> reference_entropy(KeyedTable<double> rows, const KeyedTable<int>& counts,
                                    int min_count) {
  std::map<int, int> count_of;
  for (size_t row = 0; row < counts.keys.size(); ++row) {
    count_of[counts.keys[row]] = counts.values[row];
  }
  for (double& value : rows.values) value = value == 0 ? 0 : value * std::log10(value);

  const KeyedTable<Total> runs = reference_runs(rows);
  KeyedTable<Total> kept;
  for (size_t run = 0; run < runs.keys.size(); ++run) {
    if (count_of[runs.keys[run]] >= min_count) kept.add_row(runs.keys[run], runs.values[run]);
  }
  return kept;
}

SumsByKey reference_sums(const KeyedTable<double>& rows, size_t key_count) {
  SumsByKey result{std::vector<Total>(key_count)};
  for (size_t row = 0; row < rows.keys.size(); ++row) {
    const int key = rows.keys[row];
    if (key >= 0 && static_cast<size_t>(key) < key_count) {
      result.totals[key].add(rows.values[row]);
    } else {
      result.out_of_range = true;
    }
  }
  return result;
}

KeyedTable<Total> reference_runs(const KeyedTable<double>& rows) {
  KeyedTable<Total> runs;
  for (size_t row = 0; row < rows.keys.size(); ++row) {
    if (row == 0 || rows.keys[row] != rows.keys[row - 1]) runs.add_row(rows.keys[row], {});
    runs.values.back().add(rows.values[row]);
  }
  return runs;
}
