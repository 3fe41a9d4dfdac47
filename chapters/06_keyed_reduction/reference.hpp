#pragma once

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

struct SumsByKey {
  std::vector<double> sums;
  bool out_of_range = false;
};

// v * log10(v), and 0 for 0.
double entropy_term(double value);

// The three jobs of steps.hpp. All add in long double.
KeyedTable<double> reference_entropy(const KeyedTable<double>& rows, const KeyedTable<int>& counts,
                                     int min_count);
SumsByKey reference_sums(const KeyedTable<double>& rows, size_t key_count);
KeyedTable<double> reference_runs(const KeyedTable<double>& rows);
