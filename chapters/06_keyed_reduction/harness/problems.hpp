// Chapter 6's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"
#include "harness/random.hpp"
#include "reference.hpp"

inline const std::string entropy_job = "entropy";
inline const std::string sums_job = "sums";
inline const std::string runs_job = "runs";

using Rows = KeyedTable<double>;
using Counts = KeyedTable<int>;

inline const Rows example_rows = {{6, 8, 8, 9, 9}, {1, 1, 2, 1, 1}};
inline const Counts example_counts = {{6, 8, 9}, {1, 3, 2}};
constexpr int example_min_count = 3;

// Where a call's columns start. Keys and values need not be aligned alike.
struct ColumnPlacement {
  course::Placement keys;
  course::Placement values;
};

course::Problem entropy_of(Rows rows, Counts counts, int min_count, ColumnPlacement placement = {});
course::Problem sums_of(Rows rows, size_t key_count, ColumnPlacement placement = {});
course::Problem runs_of(Rows rows, ColumnPlacement placement = {});

// Rows with values from 0 to 10. `hot_percent` of them have the middle key, and the others any.
Rows unsorted_rows(size_t count, size_t key_count, course::Random& random, size_t hot_percent = 0);

// Rows with values from 0 to 10, in runs of `shortest` to `longest` rows with the keys 0, 1, 2, ...
Rows sorted_rows(size_t count, size_t shortest, size_t longest, course::Random& random);

// A count from 0 to 99 for each key below `key_count`.
Counts random_counts(size_t key_count, course::Random& random);
