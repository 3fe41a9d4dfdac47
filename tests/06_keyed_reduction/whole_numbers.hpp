// Whole numbers add up exactly in any order, so their sums need no tolerance and are easy to read.
#pragma once

#include "harness/judge/checks.hpp"
#include "problems.hpp"

// From -3 to 9, with zeros among them.
inline Rows with_whole_values(Rows rows, course::Random& random) {
  for (double& value : rows.values) value = random.between(-3, 9);
  return rows;
}

// A float cannot hold the first, and the others must spoil no sum but their own.
inline const std::vector<double> awkward_values = {1e12 + 1, -HUGE_VAL, std::nan("")};

inline Rows with_one_value(double value, Rows rows, course::Random& random) {
  if (!rows.values.empty()) rows.values[random.below(rows.values.size())] = value;
  return rows;
}

struct SumNames {
  std::string keys = "keys";
  std::string values = "values";
  std::string key_count = "key_count";
  std::string sums = "sums";
};

// A call that starts with (keys, values, count, key_count, sums), on whole numbers.
inline course::Problem exact_sums_of(const Rows& rows, size_t key_count, const SumNames& names = {},
                                     course::Placement placement = {}) {
  std::vector<double> expected;
  expected.reserve(key_count);
  for (const Total& total : reference_sums(rows, key_count).totals) expected.push_back(total.sum);
  course::Problem problem;
  problem.size = rows.keys.size();
  problem.call.input(names.keys, course::share(rows.keys), placement);
  problem.call.input(names.values, course::share(rows.values), placement);
  problem.call.value("count", problem.size);
  problem.call.value(names.key_count, key_count);
  problem.call.output<double>(names.sums, key_count, placement);
  problem.verify = [=](const course::Outputs& outputs) {
    course::expect_all_equal(names.sums, expected, outputs.array<double>(names.sums));
  };
  return problem;
}
