#include "exercises.hpp"

#include <climits>
#include <numeric>

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "reference.hpp"

using namespace course;

static const std::string cumulative_job = "cumulative histogram";
static const std::string totals_job = "running totals";
static const std::string runs_job = "encode runs";

static Problem with_exercise_scratch(Problem problem, size_t elements) {
  problem.call.scratch(16 * elements + mebibyte);
  problem.size = elements;
  return problem;
}

static MakeProblem image(const MakeValues<uint16_t>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    std::vector<uint16_t> pixels = make(count, random);
    std::vector<unsigned> expected = reference_histogram(pixels, pixel_levels);
    std::inclusive_scan(expected.begin(), expected.end(), expected.begin());
    Problem problem;
    problem.call.input("pixels", share(std::move(pixels)), placement);
    problem.call.value("count", count);
    problem.call.output<unsigned>("at_most", pixel_levels, placement);
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("at_most", expected, outputs.array<unsigned>("at_most"));
    };
    return with_exercise_scratch(std::move(problem), count);
  };
}

static MakeValues<uint16_t> any_level() { return uniform<uint16_t>(0, pixel_levels - 1); }

TEST_CASE("pixels of one level") {
  for (const uint16_t level : {3, 0, 1023})
    check(cumulative_job, {1, 300}, image(all_equal(level)));
}

TEST_CASE("pixels of all levels") {
  check(cumulative_job, few_sizes(), image(any_level()));
  check(cumulative_job, {523}, image(any_level(), {.offset = 3}));
  check(cumulative_job, {140'003}, image(any_level()));  // several rounds of the grid
  check_in_any_block_order(cumulative_job, {17'001}, image(any_level()));
  check_on_same_scratch(cumulative_job, {900, 300, 0}, image(any_level()));
  check_large(cumulative_job, {1'100'009}, image(any_level()));
  check_budget(cumulative_job, "pixels of all levels", 1 << 16, image(any_level()));
}

static Problem totals_of(std::vector<unsigned> table, size_t rows, size_t columns,
                         Placement placement = {}) {
  std::vector<unsigned> expected = table;
  for (size_t cell = 0; cell < expected.size(); ++cell) {
    if (cell % columns > 0) expected[cell] += expected[cell - 1];
  }
  Problem problem;
  problem.call.input("table", share(std::move(table)), placement);
  problem.call.value("rows", rows);
  problem.call.value("columns", columns);
  problem.call.output<unsigned>("totals", rows * columns, placement);
  problem.verify = [expected = share(std::move(expected))](const Outputs& outputs) {
    expect_all_equal("totals", *expected, outputs.array<unsigned>("totals"));
  };
  return with_exercise_scratch(std::move(problem), rows * columns);
}

// The size is the number of columns.
static MakeProblem table_of_rows(size_t rows, unsigned largest = 9, Placement placement = {}) {
  return [=](size_t columns, Random& random) {
    return totals_of(random.values(rows * columns, 1U, largest), rows, columns, placement);
  };
}

TEST_CASE("tables of any shape") {
  check(totals_job, totals_of({3, 1, 4, 1, 5, 9, 2, 6}, 2, 4));
  check(totals_job, {0, 5}, table_of_rows(0));
  check(totals_job, {0, 1, 2, 31, 32, 33, 257, 4100}, table_of_rows(1));
  check(totals_job, {0, 1, 3, 64, 65, 256, 1031}, table_of_rows(3));
  check(totals_job, {33}, table_of_rows(32));
  check(totals_job, {2}, table_of_rows(131));
  for (const Placement placement : misalignments) {
    check(totals_job, {132}, table_of_rows(5, UINT32_MAX, placement));
  }
  check_in_any_block_order(totals_job, {70}, table_of_rows(19));
  check_on_same_scratch(totals_job, {600, 300}, table_of_rows(3));
  check_large(totals_job, {211}, table_of_rows(2003, UINT32_MAX));
  check_on_gpu(totals_job, {67}, table_of_rows(70'001, UINT32_MAX));
  check_on_gpu(totals_job, {1'000'003}, table_of_rows(7, UINT32_MAX));
}

TEST_CASE("the budget of the running totals") {
  const auto rows_of = [](size_t columns) -> MakeProblem {
    return [=](size_t cells, Random& random) {
      return table_of_rows(cells / columns)(columns, random);
    };
  };
  check_budget(totals_job, "64 rows of 200", size_t{64} * 200, rows_of(200));
  check_budget(totals_job, "4 rows of 4,096", size_t{4} * 4096, rows_of(4096));
}

static Problem runs_of(std::vector<int> values, Placement placement = {}) {
  const size_t count = values.size();
  std::vector<int> run_values;
  std::vector<unsigned> run_lengths;
  for (const int value : values) {
    if (run_values.empty() || run_values.back() != value) {
      run_values.push_back(value);
      run_lengths.push_back(0);
    }
    ++run_lengths.back();
  }
  Problem problem;
  problem.call.input("values", share(std::move(values)), placement);
  problem.call.value("count", count);
  problem.call.output<int>("run_values", count, placement);
  problem.call.output<unsigned>("run_lengths", count, placement);
  problem.call.output<unsigned>("runs", 1);
  problem.verify = [=](const Outputs& outputs) {
    expect_equal<unsigned>("runs", run_values.size(), outputs.value<unsigned>("runs"));
    expect_all_equal("run_values", run_values, outputs.array<int>("run_values"));
    expect_all_equal("run_lengths", run_lengths, outputs.array<unsigned>("run_lengths"));
  };
  return with_exercise_scratch(std::move(problem), count);
}

// Runs of the digits, with lengths from `shortest` to `longest`.
static MakeProblem runs_between(size_t shortest, size_t longest, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    std::vector<int> values;
    for (int digit = 0; values.size() < count;) {
      digit = (digit + random.between(1, 9)) % 10;
      values.resize(std::min(count, values.size() + random.between(shortest, longest)), digit);
    }
    return runs_of(std::move(values), placement);
  };
}

static MakeProblem encoding(const MakeValues<int>& make) {
  return [=](size_t count, Random& random) { return runs_of(make(count, random)); };
}

TEST_CASE("short runs") {
  check(runs_job, runs_of({7, 7, 7, 2, 5, 5, 7, 7}));
  check(runs_job, {0, 1, 2, 3, 31, 32, 33, 255, 256, 257, 1024, 2049}, runs_between(1, 4));
  check(runs_job, {2, 256, 1025}, runs_between(1, 1));
}

TEST_CASE("long runs") {
  check(runs_job, {1024}, runs_between(32, 32));
  check(runs_job, {2100}, runs_between(256, 256));
  check(runs_job, {12'001}, runs_between(1, 3000));
}

// None of these can stand for "no value" before the start or past the end.
TEST_CASE("runs of any value") {
  for (const int value : {0, -1, INT_MIN, INT_MAX}) {
    check(runs_job, {1, 300}, encoding(all_equal(value)));
  }
  check(runs_job, {331}, encoding(drawn_from<int>({0, 1 << 16, INT_MIN, INT_MAX - 1, INT_MAX})));
}

TEST_CASE("runs at any address, in any order of blocks, and on used scratch") {
  for (const Placement placement : misalignments) {
    check(runs_job, {301}, runs_between(1, 4, placement));
  }
  check_in_any_block_order(runs_job, {5001}, runs_between(1, 40));
  check_on_same_scratch(runs_job, {2100, 700, 0}, runs_between(1, 4));
}

TEST_CASE("many runs") {
  check_large(runs_job, {1'100'009}, runs_between(1, 3));
  check_on_gpu(runs_job, {30'000'001}, runs_between(1, 3));
  check_on_gpu(runs_job, {30'000'001}, runs_between(1, 5'000'000));
  check_refusal(runs_job, runs_of({1}), "count", max_count);
}

TEST_CASE("the budget of the run-length encoding") {
  // One input has both kinds, since either can make a design serial.
  check_budget(runs_job, "short runs, then one long run", 1 << 15,
               [](size_t count, Random& random) {
                 std::vector<int> values = random.values(count / 2, 0, 1);
                 values.resize(count, 2);
                 return runs_of(std::move(values));
               });
}
