#include "harness/judge/checks.hpp"

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "reference.hpp"

using namespace course;

// A size is a number of rows. Each column is drawn on its own, and scaled so that no two agree.
template <typename T>
static MakeProblem in_columns(size_t columns, const MakeValues<double>& make, size_t ddof = 0,
                              Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    std::vector<T> matrix(rows * columns);
    for (size_t column = 0; column < columns; ++column) {
      const std::vector<double> values = make(rows, random);
      for (size_t row = 0; row < rows; ++row) {
        matrix[row * columns + column] = values[row] * (column + 1);
      }
    }
    return column_variances_of(matrix, columns, ddof, placement);
  };
}

template <typename T>
static MakeProblem in_one_array(const MakeValues<double>& make, size_t ddof = 0,
                                Placement placement = {}) {
  return [=](size_t count, Random& random) {
    const std::vector<double> values = make(count, random);
    return variance_of(std::vector<T>(values.begin(), values.end()), ddof, placement);
  };
}

template <typename T>
static void check_each_job(const Sizes& sizes, const MakeValues<double>& make, size_t ddof = 0,
                           Placement placement = {}) {
  check(variance_job<T>, sizes, in_one_array<T>(make, ddof, placement));
  check(columns_job<T>, sizes, in_columns<T>(3, make, ddof, placement));
}

static void check_both_types(const Sizes& sizes, const MakeValues<double>& make, size_t ddof = 0) {
  check_each_job<float>(sizes, make, ddof);
  check_each_job<double>(sizes, make, ddof);
}

static void check_sample(const std::vector<double>& values) {
  check(variance_job<double>, variance_of(values, 1));
  check(columns_job<double>, column_variances_of(values, 1, 1));
}

static const MakeValues<double> outlier_first = planted(1e9, {at(0)}, uniform(0.0, 1.0));

static std::vector<double> ascending(size_t count, Random& random) {
  std::vector<double> values(count);
  double value = 1e6;
  for (double& next : values) next = value += random.between(0.0, 1.0);
  return values;
}

static const Sizes small_and_large = {2, 3, 1031, 9001};

TEST_CASE("the worked example") {
  const MeanAndVariance certified = reference_variance(numacc4(), 1);
  CHECK(std::abs(certified.mean - 10000000.2) < 1e-8);
  CHECK(std::abs(std::sqrt(certified.variance) - 0.1) < 1e-9);
  check_sample(numacc4());
}

TEST_CASE("NIST's NumAcc1") {
  const std::vector<double> values = {10000001, 10000003, 10000002};
  CHECK(reference_variance(values, 1).mean == 10000002);
  CHECK(reference_variance(values, 1).variance == 1);
  check_sample(values);
  check(variance_job<float>, variance_of<float>({10000001, 10000003, 10000002}, 1));
}

TEST_CASE("values on both sides of 0") {
  check_each_job<float>(boundary_sizes(8192), uniform(-100.0, 50.0));
  check_each_job<double>(boundary_sizes(1024), uniform(-100.0, 50.0));
}

TEST_CASE("degrees of freedom") {
  check_both_types({0, 1, 2, 33}, uniform(-1.0, 1.0), 1);
  check_each_job<double>({1, 5, 6}, uniform(-1.0, 1.0), 5);
}

TEST_CASE("a large mean") {
  check_each_job<float>(small_and_large, uniform(1e6, 1e6 + 4));
  check_each_job<double>(small_and_large, uniform(-1e12, -1e12 + 1));
}

TEST_CASE("squares too large for a float") { check_each_job<float>({2, 33}, uniform(-1e37, 1e37)); }

TEST_CASE("an outlier in first place") { check_both_types(small_and_large, outlier_first); }

TEST_CASE("sorted values") { check_both_types(small_and_large, ascending); }

TEST_CASE("all values equal") {
  check_both_types(small_and_large, [](size_t count, Random& random) {
    return std::vector<double>(count, random.between(1e5, 1e6));
  });
}

TEST_CASE("matrices of every shape") {
  for (const size_t columns : {0, 1, 2, 31, 32, 33, 255, 257}) {
    check(columns_job<float>, {0, 1, 2, 17, 31, 65}, in_columns<float>(columns, uniform(1.0, 9.0)));
  }
  check(columns_job<float>, {256, 257}, in_columns<float>(3, uniform(1.0, 9.0)));
  check(columns_job<double>, {1, 35}, in_columns<double>(4099, uniform(1.0, 9.0)));
}

TEST_CASE("infinities and NaNs" * edge_cases) {
  for (const double odd_one : {INFINITY, NAN}) {
    check_each_job<double>({1, 2, 331}, planted(odd_one, {anywhere}, uniform(0.0, 1.0)));
  }
}

TEST_CASE("pointers aligned only to their element") {
  for (const Placement placement : misalignments) {
    check_each_job<float>({1, 2, 5, 522}, uniform(1.0, 9.0), 0, placement);
  }
  check_each_job<double>({1, 2, 5, 522}, uniform(1.0, 9.0), 0, {.offset = 1});
}

TEST_CASE("several rounds of the grid") { check_each_job<float>({140'003}, ascending); }

TEST_CASE("blocks in any order") {
  check_in_any_block_order(variance_job<double>, {13'001}, in_one_array<double>(ascending));
  check_in_any_block_order(columns_job<double>, {3001}, in_columns<double>(5, ascending));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(variance_job<float>, {17'001, 9000, 300, 0},
                        in_one_array<float>(ascending));
  check_on_same_scratch(columns_job<float>, {3001, 900, 30, 0}, in_columns<float>(5, ascending));
}

// One column makes the most groups of rows, and so the most phases.
TEST_CASE("a full-size card") {
  check_large(variance_job<float>, {whole_rounds + 4099}, in_one_array<float>(ascending));
  check_large(variance_job<double>, {2'500'009}, in_one_array<double>(outlier_first));
  check_large(columns_job<float>, {4'500'007}, in_columns<float>(1, ascending));
  check_large(columns_job<double>, {700'001}, in_columns<double>(3, outlier_first));
  check_large(columns_job<float>, {5}, in_columns<float>(300'007, ascending));
}

TEST_CASE("millions of elements") {
  check_on_gpu(variance_job<float>, {(1 << 24) + 1}, in_one_array<float>(outlier_first));
  check_on_gpu(variance_job<double>, {(1 << 24) - 1}, in_one_array<double>(ascending));
  check_on_gpu(columns_job<double>, {3'000'001}, in_columns<double>(3, outlier_first));
  check_on_gpu(columns_job<float>, {19}, in_columns<float>(300'007, ascending));
}

TEST_CASE("more than 2^31 elements") {
  constexpr size_t repeats = 2049;
  constexpr size_t period = 1 << 20;
  check_on_gpu(variance_job<float>, {repeats * period}, [](size_t, Random& random) {
    return variance_of_repeated(random.values(period, 1.0f, 9.0f), repeats);
  });
  check_on_gpu(columns_job<float>, {repeats * period}, [](size_t, Random& random) {
    return column_variances_of_repeated(random.values(period, 1.0f, 9.0f), 1024, repeats);
  });
}

TEST_CASE("an outlier above so many columns that each could have but one thread") {
  check_on_gpu(columns_job<float>, {200'000},
               [](size_t rows, Random&) { return column_variances_with_outlier(rows, 34'000); });
}

TEST_CASE("the budget") {
  check_budget(variance_job<float>, "floats", 1 << 17, in_one_array<float>(uniform(1.0, 9.0)));
  check_budget(columns_job<float>, "64 columns", 4096, in_columns<float>(64, uniform(1.0, 9.0)));

  const MakeProblem array = in_one_array<float>(uniform(1.0, 9.0));
  const MakeProblem matrix = in_columns<float>(64, uniform(1.0, 9.0));
  check_named_budget(variance_job<float>, "a full-size card", Card::full, 1 << 18, array);
  check_named_budget(columns_job<float>, "a full-size card", Card::full, 4096, matrix);
  check_named_budget(variance_job<float>, "a long input", Card::small, 1 << 20, array);
  check_named_budget(columns_job<float>, "a long input", Card::small, 16'384, matrix);
}
