#include "exercises.hpp"

#include <numeric>

#include "entries.hpp"

using namespace course;

// For each row, the k columns that come first, with the lower column first among equals.
template <typename T, typename Compare>
static std::vector<unsigned> first_columns(const std::vector<T>& table, size_t rows, size_t columns,
                                           size_t k, Compare comes_first) {
  std::vector<unsigned> firsts;
  std::vector<unsigned> order(columns);
  for (size_t row = 0; row < rows; ++row) {
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, comes_first,
                             [&](unsigned column) { return table[row * columns + column]; });
    std::copy_n(order.begin(), k, std::back_inserter(firsts));
  }
  return firsts;
}

// The size is the number of columns.
static MakeProblem scoring(unsigned rows, size_t wanted, const MakeValues<int>& make) {
  return [=](size_t columns, Random& random) {
    const auto scores = share(make(rows * columns, random));
    const size_t k = std::min(wanted, columns);
    Problem problem;
    problem.call.input("scores", scores);
    problem.call.value("rows", rows);
    problem.call.value<unsigned>("columns", columns);
    problem.call.value<unsigned>("k", k);
    problem.call.output<unsigned>("best", rows * k);
    problem.size = scores->size();
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("best", first_columns(*scores, rows, columns, k, std::greater{}),
                       outputs.array<unsigned>("best"));
    };
    return problem;
  };
}

// -3, 10, -17, 24 and so on, which all differ.
static std::vector<int> scores_of_both_signs(size_t count, Random&) {
  std::vector<int> scores(count);
  for (int item = 0; int& score : scores) {
    score = (3 + 7 * item) * (item % 2 == 0 ? -1 : 1);
    ++item;
  }
  return scores;
}

TEST_CASE("the best columns of one row") {
  check("best columns", {0, 1, 2, 33, most_score_columns}, scoring(1, 3, uniform(1, 99'999)));
}

TEST_CASE("scores of both signs") {
  check("best columns", {2, 70}, scoring(1, 3, scores_of_both_signs));
}

TEST_CASE("equal scores") {
  check("best columns", {2, 70}, scoring(1, 3, all_equal(5)));
  check("best columns", {40}, scoring(1, 40, drawn_from<int>({INT32_MIN, -1, 0, INT32_MAX})));
}

TEST_CASE("the best columns of several rows") {
  check("best columns", {5}, scoring(0, 2, uniform(-9, 9)));
  for (const size_t k : {0, 1, 5}) check("best columns", {7, 100}, scoring(3, k, uniform(-99, -1)));
  check_in_any_block_order("best columns", {50}, scoring(5, 2, uniform(INT32_MIN, INT32_MAX)));
  check_large("best columns", {50}, scoring(2003, 2, uniform(-999, 999)));
}

TEST_CASE("the budget of the best columns") {
  check_budget("best columns", "the best 2 of 128", most_score_columns,
               scoring(4, 2, uniform(-999, 999)));
}

// The size is the number of columns.
static MakeProblem neighbours(unsigned rows, const MakeValues<unsigned>& make,
                              Placement placement = {}) {
  return [=](size_t size, Random& random) {
    const size_t columns = std::max<size_t>(size, neighbour_count);
    const auto distances = share(make(rows * columns, random));
    Problem problem;
    problem.call.input("distances", distances, placement);
    problem.call.value("rows", rows);
    problem.call.value<unsigned>("columns", columns);
    problem.call.output<unsigned>("nearest", size_t{rows} * neighbour_count, placement);
    problem.size = distances->size();
    problem.verify = [=](const Outputs& outputs) {
      expect_all_equal("nearest",
                       first_columns(*distances, rows, columns, neighbour_count, std::less{}),
                       outputs.array<unsigned>("nearest"));
    };
    return problem;
  };
}

TEST_CASE("the nearest of rows of any length") {
  check("nearest", {4, 5, 31, 32, 33, 257, 1025}, neighbours(1, uniform(0U, 999U)));
  for (const unsigned rows : {0, 2, 9}) {
    check("nearest", {4, 131}, neighbours(rows, uniform(0U, UINT32_MAX)));
  }
  check_in_any_block_order("nearest", {37}, neighbours(131, uniform(0U, 999U)));
}

TEST_CASE("equal distances") {
  for (const unsigned distance : {0U, UINT32_MAX}) {
    check("nearest", {4, 300}, neighbours(1, all_equal(distance)));
  }
  check("nearest", {300}, neighbours(3, uniform(0U, 99U)));
}

TEST_CASE("all four nearest in one thread's share") {
  const MakeValues<unsigned> far = uniform(10U, 999U);
  for (const size_t gap : {1, 32, 1024}) {
    const std::vector<Place> places = {from_end(1), from_end(1 + gap), from_end(1 + 2 * gap),
                                       from_end(1 + 3 * gap)};
    check("nearest", {3 * gap + 9}, neighbours(1, planted(1U, places, far)));
  }
}

TEST_CASE("distances aligned only to their element") {
  for (const Placement placement : misalignments) {
    check("nearest", {67}, neighbours(2, uniform(0U, 999U), placement));
  }
}

TEST_CASE("many rows, and very long ones") {
  check_large("nearest", {9}, neighbours(5003, uniform(0U, 999U)));
  check_large("nearest", {70'001}, neighbours(2, uniform(0U, UINT32_MAX)));
}

TEST_CASE("the budget of the nearest") {
  check_budget("nearest", "8 rows of 2,048", 2048, neighbours(8, uniform(0U, UINT32_MAX)));
}

static Problem median_problem(const Shared<float>& values, Placement placement = {}) {
  std::vector<float> numbers = *values;
  std::erase_if(numbers, [](float value) { return std::isnan(value); });
  if (numbers.empty()) numbers = {NAN};
  const auto middle = numbers.begin() + std::ssize(numbers) / 2 - (numbers.size() % 2 == 0 ? 1 : 0);
  std::ranges::nth_element(numbers, middle);

  Problem problem;
  problem.call.input("values", values, placement);
  problem.call.value("count", values->size());
  problem.call.output<float>("median", 1, placement);
  problem.call.scratch(16 * values->size() + mebibyte);
  problem.size = values->size();
  problem.verify = [expected = *middle](const Outputs& outputs) {
    expect_equal("median", expected, outputs.value<float>("median"));
  };
  return problem;
}

static MakeProblem median_of(const MakeValues<float>& make, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return median_problem(share(make(count, random)), placement);
  };
}

// All differ, and losing the last one, which is the largest, moves the median of an odd count.
static std::vector<float> rising_floats(size_t count, Random&) {
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), -10.0f);
  return values;
}

TEST_CASE("the median of the lesson's example") {
  check("median", median_problem(share<float>({7, -2, NAN, 9, 4, 4, 12})));
  check("median", median_problem(share<float>({7, -2})));
}

TEST_CASE("the median of any number of values") {
  check("median", {0, 1, 2, 3, 4, 33, 256, 1025}, median_of(uniform(-1000.0f, -1.0f)));
  check("median", {5, 257, 4099}, median_of(rising_floats));
}

TEST_CASE("a median among ties, near ties, and values of every size") {
  check("median", {2, 700}, median_of(all_equal(7.0f)));
  check("median", {7, 700}, median_of(whole_floats(-2, 2)));
  check("median", {6, 701}, median_of(uniform(1.0f, 1.0001f)));
  check("median", {6, 701}, median_of(any_floats));
}

TEST_CASE("a median among infinities, zeros and NaNs" * edge_cases) {
  check("median", {1, 300}, median_of(all_equal(NAN)));
  check("median", {3, 300}, median_of(planted(-INFINITY, {anywhere}, all_equal(-NAN))));
  check("median", {3}, median_of(all_equal(INFINITY)));
  check("median", {9, 300}, median_of(special_floats));
}

TEST_CASE("the median of values aligned only to their element") {
  for (const Placement placement : misalignments) {
    check("median", {1, 71}, median_of(rising_floats, placement));
  }
}

TEST_CASE("the median with blocks in any order, and on used scratch") {
  check_in_any_block_order("median", {9001}, median_of(any_floats));
  check_on_same_scratch("median", {1001, 300, 0}, median_of(uniform(-1.0f, 1.0f)));
}

TEST_CASE("the median in several rounds of the grid") {
  check("median", {70'001}, median_of(rising_floats));
  check_large("median", {1'200'007}, median_of(uniform(-1000.0f, -1.0f)));
  check_on_gpu("median", {(1 << 24) + 1}, median_of(any_floats));
}

TEST_CASE("the budget of the median") {
  check_budget("median", "values of every size", 1 << 16, median_of(any_floats));
}
