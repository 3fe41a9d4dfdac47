#include "problems.hpp"

using namespace course;

constexpr size_t row_bytes = sizeof(int) + sizeof(double);

static Problem problem_on(Rows rows, ColumnPlacement placement) {
  Problem problem;
  problem.size = rows.keys.size();
  problem.least_bytes = problem.size * row_bytes;
  problem.call.input("keys", share(std::move(rows.keys)), placement.keys);
  problem.call.input("values", share(std::move(rows.values)), placement.values);
  problem.call.value("count", problem.size);
  return problem;
}

static void add_scratch(Problem& problem, size_t key_count) {
  problem.call.scratch(48 * problem.size + 16 * key_count + mebibyte);
}

// The terms may be added in any order. Each may itself be a few roundings off, from a logarithm.
static void expect_totals(const std::string& name, const std::vector<Total>& totals,
                          const Outputs& outputs) {
  constexpr size_t roundings_in_a_term = 8;
  std::vector<double> sums;
  sums.reserve(totals.size());
  for (const Total& total : totals) sums.push_back(total.sum);
  expect_all_near(name, sums, outputs.array<double>(name), [&](size_t index) {
    return sum_tolerance<double>(totals[index].terms + roundings_in_a_term,
                                 totals[index].magnitude);
  });
}

struct TableNames {
  std::string keys;
  std::string sums;
  std::string count;
};

// Adds the outputs of a job whose result is a table of at most `room` rows, and their check.
static void expect_table(Problem& problem, const TableNames& names, KeyedTable<Total> table,
                         size_t room, ColumnPlacement placement) {
  problem.call.output<int>(names.keys, room, placement.keys);
  problem.call.output<double>(names.sums, room, placement.values);
  problem.call.output<size_t>(names.count, 1);
  problem.least_bytes += table.keys.size() * row_bytes;
  problem.verify = [names, expected = std::move(table)](const Outputs& outputs) {
    expect_equal(names.count, expected.keys.size(), outputs.value<size_t>(names.count));
    expect_all_equal(names.keys, expected.keys, outputs.array<int>(names.keys));
    expect_totals(names.sums, expected.values, outputs);
  };
}

Problem entropy_of(Rows rows, Counts counts, int min_count, ColumnPlacement placement) {
  KeyedTable<Total> expected = reference_entropy(rows, counts, min_count);
  const size_t key_count = reference_runs(rows).keys.size();
  const size_t counted = counts.keys.size();
  Problem problem = problem_on(std::move(rows), placement);
  problem.call.input("counted_keys", share(std::move(counts.keys)), placement.keys);
  problem.call.input("counts", share(std::move(counts.values)), placement.values);
  problem.call.value("counted", counted);
  problem.call.value("min_count", min_count);
  expect_table(problem, {"kept_keys", "sums", "kept_count"}, std::move(expected), key_count,
               placement);
  add_scratch(problem, key_count);
  return problem;
}

Problem sums_of(Rows rows, size_t key_count, ColumnPlacement placement) {
  SumsByKey reference = reference_sums(rows, key_count);
  Problem problem = problem_on(std::move(rows), placement);
  problem.call.value("key_count", key_count);
  problem.call.output<double>("sums", key_count, placement.values);
  problem.call.output<int>("out_of_range", 1);
  add_scratch(problem, key_count);
  problem.least_bytes += key_count * sizeof(double);
  problem.verify = [expected = std::move(reference)](const Outputs& outputs) {
    expect_totals("sums", expected.totals, outputs);
    expect_equal<int>("out_of_range", expected.out_of_range, outputs.value<int>("out_of_range"));
  };
  return problem;
}

Problem runs_of(Rows rows, ColumnPlacement placement) {
  KeyedTable<Total> expected = reference_runs(rows);
  const size_t run_count = expected.keys.size();
  Problem problem = problem_on(std::move(rows), placement);
  expect_table(problem, {"run_keys", "run_sums", "run_count"}, std::move(expected), run_count,
               placement);
  add_scratch(problem, run_count);
  return problem;
}

Rows unsorted_rows(size_t count, size_t key_count, Random& random, size_t hot_percent) {
  Rows rows{std::vector<int>(count), random.values(count, 0.0, 10.0)};
  for (int& key : rows.keys) {
    const bool hot = hot_percent > 0 && random.below(100) < hot_percent;
    key = hot ? key_count / 2 : random.below(key_count);
  }
  return rows;
}

Rows sorted_rows(size_t count, size_t shortest, size_t longest, Random& random) {
  Rows rows{{}, random.values(count, 0.0, 10.0)};
  rows.keys.reserve(count);
  for (int key = 0; rows.keys.size() < count; ++key) {
    rows.keys.resize(std::min(rows.keys.size() + random.between(shortest, longest), count), key);
  }
  return rows;
}

Counts random_counts(size_t key_count, Random& random) {
  Counts counts;
  for (size_t key = 0; key < key_count; ++key) counts.add_row(key, random.between(0, 99));
  return counts;
}
