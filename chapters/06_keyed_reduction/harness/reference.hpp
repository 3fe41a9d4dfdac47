#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

// Two columns: row i is (keys[i], values[i]).
template <typename Value>
struct KeyedTable {
  std::vector<int> keys;
  std::vector<Value> values;

  void add_row(int key, Value value) {
    keys.push_back(key);
    values.push_back(value);
  }
};

// A sum, and what decides how far rounding may move it.
struct Total {
  long double sum = 0;
  double magnitude = 0;
  size_t terms = 0;

  void add(double term) {
    sum += term;
    magnitude += std::abs(term);
    ++terms;
  }
};

struct SumsByKey {
  std::vector<Total> totals;
  bool out_of_range = false;
};

// The three jobs of steps.hpp.
KeyedTable<Total> reference_entropy(KeyedTable<double> rows, const KeyedTable<int>& counts,
                                    int min_count);
SumsByKey reference_sums(const KeyedTable<double>& rows, size_t key_count);
KeyedTable<Total> reference_runs(const KeyedTable<double>& rows);
