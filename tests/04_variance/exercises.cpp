#include <cfloat>

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "reference.hpp"

using namespace course;

// A thread's shifted sums over L values err by up to L² roundings: 1e-7 for L = 30,000.
constexpr double seven_digits = 1e-7;

static const MakeValues<double> around_zero = uniform(-100.0, 50.0);
static const MakeValues<double> far_from_zero = uniform(1e12, 1e12 + 1);
static const MakeValues<double> led_by_outlier = planted(1e9, {at(0)}, uniform(0.0, 1.0));

// Each thread and block has another mean, so the gaps between them matter.
static std::vector<double> climbing(size_t count, Random& random) {
  std::vector<double> values(count);
  double value = -1e6;
  for (double& next : values) next = value += random.between(0.0, 1.0);
  return values;
}

// Step 4.fix

static Problem variances_of_rows(size_t rows, size_t columns, const MakeValues<double>& make,
                                 Random& random, Placement placement = {}) {
  std::vector<double> matrix;
  std::vector<double> expected;
  for (size_t row = 0; row < rows; ++row) {
    const std::vector<double> values = make(columns, random);
    matrix.insert(matrix.end(), values.begin(), values.end());
    expected.push_back(reference_variance(values, 0).variance);
  }
  Problem problem;
  problem.size = matrix.size();
  problem.call.input("matrix", share(std::move(matrix)), placement);
  problem.call.value("rows", rows);
  problem.call.value("columns", columns);
  problem.call.output<double>("variances", rows);
  problem.verify = [=](const Outputs& outputs) {
    expect_all_near("variances", expected, outputs.array<double>("variances"),
                    [&](size_t row) { return seven_digits * expected[row]; });
  };
  return problem;
}

// A size is a number of columns, and 0 stands for 1.
static MakeProblem rows_of(size_t rows, const MakeValues<double>& make, Placement placement = {}) {
  return [=](size_t columns, Random& random) {
    return variances_of_rows(rows, std::max<size_t>(columns, 1), make, random, placement);
  };
}

static std::vector<double> whole_numbers(size_t count, Random& random) {
  const std::vector<int> numbers = random.values(count, -20, 20);
  return {numbers.begin(), numbers.end()};
}

TEST_CASE("one row") { check("row variances", boundary_sizes(128), rows_of(1, whole_numbers)); }

TEST_CASE("several rows") {
  for (const size_t rows : {0, 3, 4, 5, 37}) {
    check("row variances", {1, 2, 33, 97}, rows_of(rows, around_zero));
  }
}

TEST_CASE("a row with a large mean") {
  check("row variances", {2, 33, 40, 97, 1031}, rows_of(1, far_from_zero));
}

TEST_CASE("rows with different large means") {
  check("row variances", {2, 97}, rows_of(5, [](size_t count, Random& random) {
          const double least = random.between(-1e12, 1e12);
          return random.values(count, least, least + 1);
        }));
}

TEST_CASE("rows of equal values") { check("row variances", {3, 97}, rows_of(2, all_equal(0.1))); }

TEST_CASE("a long row that begins with an outlier") {
  check("row variances", {9001}, rows_of(1, led_by_outlier));
}

TEST_CASE("rows that are aligned only to their element") {
  check("row variances", {1, 64}, rows_of(3, around_zero, {.offset = 1}));
}

TEST_CASE("rows on a full-size card") {
  check_large("row variances", {2003}, [](size_t rows, Random& random) {
    return variances_of_rows(rows, 37, around_zero, random);
  });
}

TEST_CASE("the budget of row variances") {
  check_budget("row variances", "32 rows", 1024, rows_of(32, around_zero));
}

// Step 4.fast

static MakeProblem scores_of(const MakeValues<double>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const Shared<double> values = share(make(count, random));
    const MeanAndVariance moments = reference_variance(*values, 0);
    const double factor = moments.variance > 0 ? 1 / std::sqrt(moments.variance) : 0;
    std::vector<double> expected;
    expected.reserve(count);
    for (const double value : *values) expected.push_back((value - moments.mean) * factor);
    // The reference's mean is rounded to a double, and so is the step's.
    const double rounded_mean = 2 * DBL_EPSILON * std::abs(moments.mean) * factor;

    Problem problem;
    problem.size = count;
    problem.call.input("values", values, placement);
    problem.call.value("count", count);
    problem.call.output<double>("scores", count, {.offset = count % 2});
    problem.call.scratch(2 * count * sizeof(double) + mebibyte);
    problem.verify = [rounded_mean, scores = share(std::move(expected))](const Outputs& outputs) {
      expect_all_near("scores", *scores, outputs.array<double>("scores"), [&](size_t index) {
        return 1e-6 * (1 + std::abs((*scores)[index])) + rounded_mean;
      });
    };
    return problem;
  };
}

TEST_CASE("scores of values on both sides of 0") {
  check("scores", {0, 1, 2, 3, 33, 257, 2047, 2048, 2049}, scores_of(around_zero));
}

TEST_CASE("scores of values with a large mean") {
  check("scores", {2, 3, 4099}, scores_of(uniform(1e8, 1e8 + 1)));
}

TEST_CASE("scores of equal values") { check("scores", {3, 1031}, scores_of(all_equal(0.1))); }

TEST_CASE("scores after an outlier") { check("scores", {2, 4099}, scores_of(led_by_outlier)); }

TEST_CASE("scores of an array that is aligned only to its element") {
  check("scores", {1, 2, 5, 522}, scores_of(around_zero, {.offset = 1}));
}

TEST_CASE("scores from many blocks") {
  check_in_any_block_order("scores", {5001}, scores_of(climbing));
  check_on_same_scratch("scores", {7001, 3000, 1}, scores_of(climbing));
}

TEST_CASE("scores on a full-size card") { check_large("scores", {540'007}, scores_of(climbing)); }

TEST_CASE("millions of scores") {
  check_on_gpu("scores", {(1 << 24) + 1}, scores_of(led_by_outlier));
}

// It is also the case of several rounds of the grid.
TEST_CASE("the budget of scores") {
  check_budget("scores", "doubles", 100'003, scores_of(climbing));
}

// Step 4.own

// The definition, in long double. Measuring from the first pair keeps equal values exact.
static double reference_covariance(const std::vector<double>& x, const std::vector<double>& y,
                                   size_t ddof) {
  if (x.size() <= ddof) return NAN;
  const auto distance = [](const std::vector<double>& values, size_t index) {
    return static_cast<long double>(values[index]) - values.front();
  };
  long double sum_x = 0;
  long double sum_y = 0;
  for (size_t index = 0; index < x.size(); ++index) {
    sum_x += distance(x, index);
    sum_y += distance(y, index);
  }
  long double products = 0;
  for (size_t index = 0; index < x.size(); ++index) {
    products += (distance(x, index) - sum_x / x.size()) * (distance(y, index) - sum_y / y.size());
  }
  return static_cast<double>(products / (x.size() - ddof));
}

static Problem covariance_of(std::vector<double> x, std::vector<double> y, size_t ddof,
                             Placement x_placement = {}, Placement y_placement = {}) {
  const size_t count = x.size();
  const double expected = reference_covariance(x, y, ddof);
  // By the Cauchy-Schwarz inequality, the sums' errors are at most the geometric mean of those that
  // the two variances have. The covariance itself can be near 0, so it is no measure for them.
  const double tolerance = count <= ddof
                               ? 0
                               : seven_digits * std::sqrt(reference_variance(x, ddof).variance) *
                                     std::sqrt(reference_variance(y, ddof).variance);
  Problem problem;
  problem.size = count;
  problem.call.input("x", share(std::move(x)), x_placement);
  problem.call.input("y", share(std::move(y)), y_placement);
  problem.call.value("count", count);
  problem.call.value("ddof", ddof);
  problem.call.output<double>("covariance", 1);
  problem.call.scratch(4 * mebibyte);
  problem.verify = [=](const Outputs& outputs) {
    expect_near("covariance", expected, outputs.value<double>("covariance"), tolerance);
  };
  return problem;
}

static MakeProblem pairs_of(const MakeValues<double>& make_x, const MakeValues<double>& make_y,
                            size_t ddof = 0, Placement x_placement = {},
                            Placement y_placement = {}) {
  return [=](size_t count, Random& random) {
    std::vector<double> x = make_x(count, random);
    return covariance_of(std::move(x), make_y(count, random), ddof, x_placement, y_placement);
  };
}

TEST_CASE("the worked example of a covariance") {
  const std::vector<double> x = {1e9 + 1, 1e9 + 2, 1e9 + 3, 1e9 + 6};
  const std::vector<double> y = {9, 6, 7, 2};
  CHECK(reference_covariance(x, y, 1) == -6);
  check("covariance", covariance_of(x, y, 1));
}

TEST_CASE("pairs on both sides of 0") {
  check("covariance", {0, 1, 2, 3, 31, 32, 33, 255, 256, 257, 1025, 2047, 2048, 2049},
        pairs_of(around_zero, uniform(-1.0, 9.0)));
}

TEST_CASE("a covariance's degrees of freedom") {
  check("covariance", {0, 1, 2, 33}, pairs_of(around_zero, around_zero, 1));
  check("covariance", {1, 5, 6}, pairs_of(around_zero, around_zero, 5));
}

TEST_CASE("pairs with large means") {
  const Sizes sizes = {2, 3, 257, 4099};
  check("covariance", sizes, pairs_of(far_from_zero, uniform(-3e12, -3e12 + 1)));
  check("covariance", sizes, pairs_of(around_zero, far_from_zero));
}

TEST_CASE("one array of equal values") {
  check("covariance", {3, 2053}, pairs_of(all_equal(0.1), around_zero));
  check("covariance", {3, 2053}, pairs_of(around_zero, all_equal(0.1)));
}

TEST_CASE("an outlier in the first pair") {
  check("covariance", {2, 5001}, pairs_of(led_by_outlier, led_by_outlier));
}

TEST_CASE("products too large for a float") {
  check("covariance", {2, 33}, pairs_of(uniform(-1e100, 1e100), uniform(-1e100, 1e100)));
}

TEST_CASE("two arrays that are aligned differently") {
  const Placement odd = {.offset = 1};
  check("covariance", {1, 2, 5, 522}, pairs_of(around_zero, around_zero, 0, odd, {}));
  check("covariance", {1, 2, 5, 522}, pairs_of(around_zero, around_zero, 0, {}, odd));
}

TEST_CASE("pairs from many blocks") {
  const MakeProblem make = pairs_of(climbing, climbing);
  check_in_any_block_order("covariance", {7001}, make);
  check_on_same_scratch("covariance", {9001, 5000, 300, 0}, make);
}

TEST_CASE("pairs on a full-size card") {
  check_large("covariance", {540'007}, pairs_of(climbing, climbing));
}

TEST_CASE("millions of pairs") {
  check_on_gpu("covariance", {(1 << 24) + 1}, pairs_of(led_by_outlier, led_by_outlier));
  check_on_gpu("covariance", {(1 << 24) - 1}, pairs_of(far_from_zero, climbing));
}

// It is also the case of several rounds of the grid.
TEST_CASE("the budget of a covariance") {
  check_budget("covariance", "pairs", 70'003, pairs_of(climbing, climbing));
}
