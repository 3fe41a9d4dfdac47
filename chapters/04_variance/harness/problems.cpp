#include "problems.hpp"

#include <cfloat>
#include <numeric>

#include "reference.hpp"

using namespace course;

// A thread's shifted sums over L values err by up to L² roundings: 1e-7 for L = 30,000.
constexpr double relative_tolerance = 1e-7;

// Which non-finite number comes out of non-finite values depends on the order of the operations.
static bool neither_is_finite(double expected, double actual) {
  return !std::isfinite(expected) && !std::isfinite(actual);
}

static void expect_variance(const std::string& name, MeanAndVariance expected, double actual,
                            size_t count, size_t ddof) {
  if (count <= ddof || expected.variance == 0) return expect_equal(name, expected.variance, actual);
  if (neither_is_finite(expected.variance, actual)) return;
  // Two passes measure from a rounded mean, which adds its squared error to every term.
  const double rounded_mean = std::pow(DBL_EPSILON * expected.mean, 2) * count / (count - ddof);
  expect_near(name, expected.variance, actual,
              relative_tolerance * expected.variance + rounded_mean);
}

template <typename T>
static Problem with_scratch(Problem problem, size_t count) {
  problem.call.scratch(count <= size_t{1} << 28 ? count * sizeof(double) + mebibyte
                                                : 64 * mebibyte);
  problem.size = count;
  problem.least_bytes = count * sizeof(T);
  return problem;
}

// `problem` has its input already: `count` values with the statistics of `values`.
template <typename T>
static Problem with_variance(Problem problem, const std::vector<T>& values, size_t count,
                             size_t ddof) {
  const MeanAndVariance expected = reference_variance(values, ddof);
  const double deviation =
      std::sqrt(ddof == 0 ? expected.variance : reference_variance(values, 0).variance);
  problem.call.value("count", count);
  problem.call.value("ddof", ddof);
  problem.call.output<double>("mean", 1);
  problem.call.output<double>("variance", 1);
  problem.verify = [=](const Outputs& outputs) {
    expect_variance("variance", expected, outputs.value<double>("variance"), count, ddof);
    const double mean = outputs.value<double>("mean");
    if (count > 0 && neither_is_finite(expected.mean, mean)) return;
    expect_near("mean", expected.mean, mean,
                relative_tolerance * deviation + 2 * DBL_EPSILON * std::abs(expected.mean));
  };
  return with_scratch<T>(std::move(problem), count);
}

template <typename T>
static Problem with_column_variances(Problem problem, const std::vector<MeanAndVariance>& expected,
                                     size_t rows, size_t ddof) {
  const size_t columns = expected.size();
  problem.call.value("rows", rows);
  problem.call.value("columns", columns);
  problem.call.value("ddof", ddof);
  problem.call.output<double>("variances", columns);
  problem.verify = [=](const Outputs& outputs) {
    const auto variances = outputs.array<double>("variances");
    for (size_t column = 0; column < columns; ++column) {
      expect_variance("variances[" + std::to_string(column) + ']', expected[column],
                      variances[column], rows, ddof);
    }
  };
  return with_scratch<T>(std::move(problem), rows * columns);
}

std::vector<double> numacc4() {
  std::vector<double> values = {10000000.2};
  for (int pair = 0; pair < 500; ++pair) values.insert(values.end(), {10000000.1, 10000000.3});
  return values;
}

template <typename T>
Problem variance_of(std::vector<T> values, size_t ddof, Placement placement) {
  const Shared<T> input = share(std::move(values));
  Problem problem;
  problem.call.input("values", input, placement);
  return with_variance(std::move(problem), *input, input->size(), ddof);
}

template <typename T>
Problem column_variances_of(std::vector<T> matrix, size_t columns, size_t ddof,
                            Placement placement) {
  const Shared<T> input = share(std::move(matrix));
  const size_t rows = columns == 0 ? 0 : input->size() / columns;
  Problem problem;
  problem.call.input("matrix", input, placement);
  return with_column_variances<T>(std::move(problem), reference_columns(*input, columns, ddof),
                                  rows, ddof);
}

template Problem variance_of(std::vector<float>, size_t, Placement);
template Problem variance_of(std::vector<double>, size_t, Placement);
template Problem column_variances_of(std::vector<float>, size_t, size_t, Placement);
template Problem column_variances_of(std::vector<double>, size_t, size_t, Placement);

Problem variance_of_repeated(std::vector<float> pattern, size_t repeats) {
  const Shared<float> input = share(std::move(pattern));
  const size_t count = input->size() * repeats;
  Problem problem;
  problem.call.repeated_input("values", input, count);
  return with_variance(std::move(problem), *input, count, 0);
}

Problem column_variances_of_repeated(std::vector<float> pattern, size_t columns, size_t repeats) {
  const Shared<float> input = share(std::move(pattern));
  const size_t cells = input->size() * repeats;
  Problem problem;
  problem.call.repeated_input("matrix", input, cells);
  return with_column_variances<float>(std::move(problem), reference_columns(*input, columns, 0),
                                      cells / columns, 0);
}

Problem column_variances_with_outlier(size_t rows, size_t columns) {
  constexpr float usual = 0.7f;
  std::vector<float> first_column(rows, usual);
  std::vector<MeanAndVariance> expected(columns, reference_variance(first_column, 0));
  if (rows > 0) first_column.front() = 0;
  expected.front() = reference_variance(first_column, 0);

  std::vector<std::pair<size_t, float>> outliers;
  if (rows > 0) outliers.emplace_back(0, 0.0f);
  Problem problem;
  problem.call.repeated_input("matrix", share<float>({usual}), rows * columns, outliers);
  return with_column_variances<float>(std::move(problem), expected, rows, 0);
}

Problem sum_of(std::vector<float> values) {
  const Shared<float> input = share(std::move(values));
  const size_t count = input->size();
  const double expected = std::accumulate(input->begin(), input->end(), 0.0);
  Problem problem;
  problem.call.input("values", input);
  problem.call.value("count", count);
  problem.call.output<float>("sum", 1);
  problem.verify = [=](const Outputs& outputs) {
    constexpr double additions = 1 << 14;  // a generous share for one thread
    expect_near("sum", expected, outputs.value<float>("sum"),
                sum_tolerance<float>(additions, expected));
  };
  return with_scratch<float>(std::move(problem), count);
}
