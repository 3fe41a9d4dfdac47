// Chapter 7's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"
#include "harness/random.hpp"
#include "reference.hpp"

inline const std::string table_job = "table";
inline const std::string totals_job = "totals";
inline const std::string lexicographic_job = "lexicographic";
template <typename Key>
const std::string order_job = std::is_same_v<Key, float> ? "order<float>" : "order<int>";

constexpr size_t scratch_bytes_per_row = 128;

inline const std::vector<int> example_keys = {30, 10, 20};

using Columns = std::vector<std::vector<float>>;
using KeyColumns = std::vector<std::vector<int>>;

// Keys and their right order. Finding it is the slow part of a problem, so problems can share it.
template <typename Key>
struct SortedKeys {
  explicit SortedKeys(std::vector<Key> unsorted)
      : keys(course::share(std::move(unsorted))), order(course::share(reference_order(*keys))) {}

  course::Shared<Key> keys;
  course::Shared<unsigned> order;
};

Columns random_columns(size_t count, size_t rows, course::Random& random);

template <typename Key>
course::Problem order_of(const SortedKeys<Key>& sorted, course::Placement placement = {});

// For more keys than the reference sorts in good time. None is a NaN.
course::Problem large_order_of(std::vector<float> keys);

course::Problem table_sorted_by(const SortedKeys<float>& sorted, Columns columns,
                                course::Placement placement = {});

course::Problem totals_of(std::vector<float> column, const course::Shared<unsigned>& order,
                          course::Placement placement = {});

course::Problem lexicographic_order_of(KeyColumns key_columns, size_t rows,
                                       course::Placement placement = {});
