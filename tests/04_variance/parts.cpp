#include <array>
#include <cfloat>

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "reference.hpp"

using namespace course;

// Step 4.1a

template <typename T>
static const std::string mean_job = sizeof(T) == sizeof(float) ? "float mean" : "double mean";

template <typename T>
static MakeProblem mean_of(const MakeValues<T>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const Shared<T> values = share(make(count, random));
    const double expected = reference_variance(*values, 0).mean;
    double tolerance = 0;
    if (count > 0) {
      // Whichever value is the origin, no distance from it is larger than the range.
      const auto [least, most] = std::ranges::minmax(*values);
      const double range = static_cast<double>(most) - least;
      if (range > 0) {
        tolerance = sum_tolerance<double>(count + 2, range) + DBL_EPSILON * std::abs(expected);
      }
    }
    Problem problem;
    problem.size = count;
    problem.call.input("values", values, placement);
    problem.call.value("count", count);
    problem.call.output<double>("mean", 1);
    problem.call.scratch(count * sizeof(double) + mebibyte);
    problem.verify = [=](const Outputs& outputs) {
      expect_near("mean", expected, outputs.value<double>("mean"), tolerance);
    };
    return problem;
  };
}

TEST_CASE("the mean of values on both sides of 0") {
  check(mean_job<float>, few_sizes(), mean_of(uniform(-100.0f, 50.0f)));
  check(mean_job<double>, {0, 1, 2, 3, 33, 2047, 2048, 2049}, mean_of(uniform(-100.0, 50.0)));
}

TEST_CASE("the mean of equal values") {
  check(mean_job<double>, few_sizes(), mean_of(all_equal(0.1)));
  check(mean_job<float>, {3, 1031}, mean_of(all_equal(0.1f)));
}

TEST_CASE("the mean of large values that lie close together") {
  check(mean_job<double>, {2, 3, 1031, 9001}, mean_of(uniform(1e15, 1e15 + 8)));
  check(mean_job<float>, {2, 3, 1031}, mean_of(uniform(1e6f, 1e6f + 4)));
}

TEST_CASE("the mean of an array that is aligned only to its element") {
  for (const Placement placement : misalignments) {
    check(mean_job<float>, {1, 2, 5, 522}, mean_of(uniform(1.0f, 9.0f), placement));
  }
}

TEST_CASE("the mean from many blocks") {
  const MakeProblem make = mean_of(uniform(1.0, 9.0));
  check(mean_job<double>, {40'003}, make);
  check_in_any_block_order(mean_job<double>, {7001}, make);
  check_on_same_scratch(mean_job<double>, {9001, 5000, 0}, make);
  check_large(mean_job<double>, {540'007}, make);
}

TEST_CASE("the budget of the mean") {
  check_budget(mean_job<float>, "floats", 1 << 16, mean_of(uniform(1.0f, 9.0f)));
}

// Step 4.3a

using Group = std::array<double, 3>;  // count, mean, squared deviations

// The definition, in long double: every group's values are measured from the common mean.
static Group reference_merge(const std::vector<Group>& groups) {
  const auto filled = std::ranges::find_if(groups, [](const Group& group) { return group[0] > 0; });
  if (filled == groups.end()) return {};
  const long double origin = (*filled)[1];
  long double total = 0;
  long double sum = 0;
  for (const auto& [count, mean, squared_deviations] : groups) {
    total += count;
    sum += count * (mean - origin);
  }
  long double squares = 0;
  for (const auto& [count, mean, squared_deviations] : groups) {
    const long double distance = mean - origin - sum / total;
    squares += squared_deviations + count * distance * distance;
  }
  return {static_cast<double>(total), static_cast<double>(origin + sum / total),
          static_cast<double>(squares)};
}

static Shared<double> flattened(const std::vector<Group>& groups) {
  std::vector<double> numbers;
  for (const Group& group : groups) numbers.insert(numbers.end(), group.begin(), group.end());
  return share(std::move(numbers));
}

static Problem with_moments(Problem problem, Group expected, double mean_tolerance,
                            double squares_tolerance) {
  problem.call.output<double>("moments", expected.size());
  problem.verify = [=](const Outputs& outputs) {
    const auto moments = outputs.array<double>("moments");
    expect_equal("count", expected[0], moments[0]);
    expect_near("mean", expected[1], moments[1], mean_tolerance);
    expect_near("squared_deviations", expected[2], moments[2], squares_tolerance);
  };
  return problem;
}

// More roundings than any sensible formula for one conversion or one merge has.
constexpr double a_few_roundings = 16 * DBL_EPSILON;

// These two leave the problem's size at 0, so no failure of many groups is shown in their place.
static void check_conversion(const std::vector<double>& values, double shift) {
  std::vector<Group> singles;
  double sum = 0;
  double sum_of_squares = 0;
  for (const double value : values) {
    singles.push_back({1, value, 0});
    sum += value - shift;
    sum_of_squares += (value - shift) * (value - shift);
  }
  Problem problem;
  problem.call.value("count", static_cast<double>(values.size()));
  problem.call.value("shift", shift);
  problem.call.value("sum", sum);
  problem.call.value("sum_of_squares", sum_of_squares);
  problem.note = "these are the sums of the values " + list_text<double>(values);
  const Group expected = reference_merge(singles);
  check("convert sums", with_moments(problem, expected, a_few_roundings * std::abs(expected[1]),
                                     a_few_roundings * sum_of_squares));
}

static void check_merge(Group left, Group right) {
  Problem problem;
  problem.call.input("left", flattened({left}));
  problem.call.input("right", flattened({right}));
  problem.note = "a group is its count, mean and squared deviations";
  const Group expected = reference_merge({left, right});
  const double larger_mean = std::max(std::abs(left[1]), std::abs(right[1]));
  check("merge two", with_moments(problem, expected, a_few_roundings * larger_mean,
                                  a_few_roundings * expected[2]));
}

// One group in five is empty.
static Problem many_groups(size_t count, Random& random) {
  constexpr int largest_mean = 50;
  std::vector<Group> groups(count);
  for (Group& group : groups) {
    group[0] = random.between(0, 4);
    if (group[0] > 0) group[1] = random.between(-largest_mean, largest_mean);
    if (group[0] > 1) group[2] = random.between(0, 99);
  }
  Problem problem;
  problem.size = count;
  problem.call.input("groups", flattened(groups));
  problem.call.value("count", count);
  problem.note = "a group is three numbers: its count, mean and squared deviations";
  const Group expected = reference_merge(groups);
  // Each merge rounds a mean, and the error of a mean enters every later gap.
  const double mean_tolerance = count * a_few_roundings * largest_mean;
  return with_moments(
      problem, expected, mean_tolerance,
      count * a_few_roundings * expected[2] + expected[0] * 4 * largest_mean * mean_tolerance);
}

TEST_CASE("moments_from_sums") {
  check_conversion({11, 12, 16}, 11);
  check_conversion({7}, 7);
  check_conversion({-3, 2.5, -8, 1, 1}, 2.5);
  check_conversion({1e12 + 1, 1e12 + 2, 1e12 + 7}, 1e12 + 2);
}

TEST_CASE("moments_from_sums of no values") { check_conversion({}, 5); }

TEST_CASE("Merge") {
  check_merge({3, 13, 14}, {2, 18, 2});
  check_merge({2, 18, 2}, {3, 13, 14});
  check_merge({1, -4, 0}, {1, 7, 0});
  check_merge({5e9, 1.5, 1e9}, {3e9, -0.25, 2e9});
}

TEST_CASE("Merge with empty groups") {
  check_merge({3, 13, 14}, {});
  check_merge({}, {3, 13, 14});
  check_merge({}, {});
}

TEST_CASE("Merge with large means") {
  check_merge({3, 1e12 + 1, 14}, {4, 1e12 + 3, 2});
  check_merge({3, -1e12, 0}, {4, -1e12, 0});
}

TEST_CASE("merge_in_block") {
  check("merge many", boundary_sizes(256), many_groups);
  check("merge many", {1031}, many_groups);
  check_large("merge many", {9001}, many_groups);
}

TEST_CASE("the budget of merge_in_block") {
  check_budget("merge many", "groups", 2048, many_groups);
}

// Step 4.4a

// A size is a number of rows.
static MakeProblem sums_of_columns(size_t columns, const MakeValues<int>& make = uniform(1, 9),
                                   Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const Shared<int> matrix = share(make(rows * columns, random));
    std::vector<long long> expected(columns);
    for (size_t cell = 0; cell < matrix->size(); ++cell) {
      expected[cell % columns] += (*matrix)[cell];
    }
    Problem problem;
    problem.size = matrix->size();
    problem.call.input("matrix", matrix, placement);
    problem.call.value("rows", rows);
    problem.call.value("columns", columns);
    problem.call.output<long long>("sums", columns);
    problem.call.scratch(matrix->size() * sizeof(long long) + mebibyte);
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("sums", expected, outputs.array<long long>("sums"));
    };
    return problem;
  };
}

TEST_CASE("the sums of three columns") {
  check("column sums", boundary_sizes(256), sums_of_columns(3));
  check("column sums", {15, 16, 17, 47, 48, 1543, 2047, 2048, 2049}, sums_of_columns(3));
}

TEST_CASE("the column sums of matrices of every shape") {
  for (const size_t columns : {0, 1, 2, 33, 129}) {
    check("column sums", {0, 1, 17, 131}, sums_of_columns(columns));
  }
  check("column sums", {1, 3}, sums_of_columns(1031));
}

TEST_CASE("column sums that are too large for an int") {
  check("column sums", {2, 331}, sums_of_columns(2, uniform(1'500'000'000, 2'000'000'000)));
  check("column sums", {2, 331}, sums_of_columns(2, uniform(-2'000'000'000, 0)));
}

TEST_CASE("column sums of a matrix that is aligned only to its element") {
  check("column sums", {1, 131}, sums_of_columns(4, uniform(1, 9), {.offset = 1}));
}

TEST_CASE("column sums from many blocks") {
  check_in_any_block_order("column sums", {3001}, sums_of_columns(5));
  check_on_same_scratch("column sums", {3001, 900, 0}, sums_of_columns(5));
  check_large("column sums", {200'003}, sums_of_columns(1));  // one column makes the most folds
}

TEST_CASE("the budget of column sums") {
  check_budget("column sums", "3 columns", 1 << 15, sums_of_columns(3));
}
