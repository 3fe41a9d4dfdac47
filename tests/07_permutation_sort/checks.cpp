#include "harness/judge/checks.hpp"

#include <bit>
#include <numeric>

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "steps.hpp"

using namespace course;

// The tuned sort takes a short cut up to one tile, and every later step is built on it.
constexpr size_t one_tile = 4608;

template <typename Key>
static MakeProblem ordered(const MakeValues<Key>& make, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    return order_of(SortedKeys(make(rows, random)), placement);
  };
}

// All four digits matter, and most keys occur more than once.
static MakeProblem order_with_ties() {
  return ordered<int>([](size_t rows, Random& random) {
    return drawn_from(random.values(rows / 3 + 1, INT32_MIN, INT32_MAX))(rows, random);
  });
}

static MakeValues<float> awkward_floats() {
  const float smallest = std::numeric_limits<float>::denorm_min();
  const float other_nan = std::bit_cast<float>(0x7fc00123);
  return drawn_from<float>({-INFINITY, -3e38f, -2, -1, -smallest, -0.0f, 0, smallest, 1,
                            std::nextafter(1.0f, 2.0f), INFINITY, NAN, -NAN, other_nan});
}

static MakeProblem table_of(size_t columns, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    const SortedKeys keys(drawn_from(random.values(rows / 2 + 1, -9.0f, 9.0f))(rows, random));
    return table_sorted_by(keys, random_columns(columns, rows, random), placement);
  };
}

static MakeProblem totals_at(Placement placement) {
  return [=](size_t rows, Random& random) {
    std::vector<unsigned> order(rows);
    std::iota(order.begin(), order.end(), 0U);
    random.shuffle(order);
    return totals_of(random.values(rows, -1e6f, 1e6f), share(std::move(order)), placement);
  };
}

// Few values in each column, so that every key has ties to break and some ties remain.
static MakeProblem several_keys(size_t key_count, Placement placement = {}) {
  return [=](size_t rows, Random& random) {
    KeyColumns key_columns(key_count);
    for (auto& keys : key_columns)
      keys = drawn_from<int>({INT32_MIN, -1, 0, 2, INT32_MAX})(rows, random);
    return lexicographic_order_of(key_columns, rows, placement);
  };
}

TEST_CASE("the worked example") {
  const std::vector<float> keys(example_keys.begin(), example_keys.end());
  const SortedKeys sorted(keys);
  CHECK(*sorted.order == std::vector<unsigned>{1, 2, 0});
  CHECK(reference_gather(keys, *sorted.order) == std::vector<float>{10, 20, 30});
  CHECK(reference_running_totals(keys, *sorted.order) == std::vector<double>{10, 30, 60});
  check(table_job, table_sorted_by(sorted, {keys}));
  check(totals_job, totals_of(keys, sorted.order));
  check(order_job<float>, order_of(sorted));

  const KeyColumns region_and_price = {{2, 2, 1}, example_keys};
  CHECK(reference_lexicographic(region_and_price, 3) == std::vector<unsigned>{2, 1, 0});
  check(lexicographic_job, lexicographic_order_of(region_and_price, 3));
}

TEST_CASE("equal keys keep their order") {
  check(order_job<int>, {0, 1, 2, 31, 32, 33, 1023, 1024, 1025}, order_with_ties());
  check(order_job<int>, {one_tile, one_tile + 1, 2 * one_tile}, order_with_ties());
}

TEST_CASE("sorted, reversed and all-equal keys") {
  for (const int step : {1, -1, 0}) {
    check(order_job<int>, {one_tile + 33}, [=](size_t rows, Random&) {
      // With no step, every key has the bits that pad a tile.
      std::vector<int> keys(rows, INT32_MAX);
      for (size_t row = 0; step != 0 && row < rows; ++row) keys[row] = step * (int(row) - 100);
      return order_of(SortedKeys(keys));
    });
  }
}

TEST_CASE("tables of 1, 12 and 40 columns") {
  check(table_job, {0, 1, 257}, table_of(1));
  check(table_job, {1, 2, 63, 64, 65}, table_of(12));
  check(table_job, {331}, table_of(40));
}

TEST_CASE("tables whose last record is not full") {
  for (const size_t columns : {0, 2, 5, 15, 17}) check(table_job, {131}, table_of(columns));
}

TEST_CASE("running totals") { check(totals_job, boundary_sizes(1024), totals_at({})); }

TEST_CASE("none to four keys") {
  check(lexicographic_job, {0, 1, 255, 256, 257}, several_keys(2));
  for (const size_t keys : {0, 1, 3, 4}) check(lexicographic_job, {769}, several_keys(keys));
}

TEST_CASE("ties, infinities and NaNs" * edge_cases) {
  const SortedKeys<float> sorted({NAN, 0, -1, INFINITY, -NAN, -0.0f, -INFINITY, -2});
  CHECK(*sorted.order == std::vector<unsigned>{6, 7, 2, 1, 5, 3, 0, 4});
  check(order_job<float>, order_of(sorted));
  check(table_job, table_sorted_by(sorted, {{0, 1, 2, 3, 4, 5, 6, 7}}));
  check(order_job<float>, {one_tile + 100}, ordered(awkward_floats()));
}

TEST_CASE("pointers aligned only to their element") {
  check(order_job<float>, {one_tile + 2}, ordered(uniform(-1e6f, 1e6f), {.offset = 1}));
  check(table_job, {97}, table_of(12, {.offset = 1}));
  check(totals_job, {97}, totals_at({.offset = 1}));
  check(lexicographic_job, {97}, several_keys(2, {.offset = 3}));
}

TEST_CASE("blocks in any order") {
  check_in_any_block_order(order_job<int>, {one_tile + 1500}, order_with_ties());
  check_in_any_block_order(table_job, {600}, table_of(6));
  check_in_any_block_order(lexicographic_job, {600}, several_keys(2));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(order_job<int>, {one_tile + 2, one_tile + 1}, order_with_ties());
  check_on_same_scratch(table_job, {200, 100}, table_of(6));
  check_on_same_scratch(totals_job, {200, 100}, totals_at({}));
  check_on_same_scratch(lexicographic_job, {200, 100}, several_keys(2));
}

// More tiles than a block has threads, and than a look-back takes in at once.
TEST_CASE("a full-size card") {
  check_large(order_job<int>, {1'200'007}, order_with_ties());
  check_large(table_job, {300'007}, table_of(17));
  check_large(totals_job, {1'200'007}, totals_at({}));
  check_large(lexicographic_job, {600'011}, several_keys(2));
}

TEST_CASE("millions of elements") {
  check_on_gpu(order_job<int>, {5'000'011}, order_with_ties());
  check_on_gpu(order_job<float>, {1 << 21}, ordered(awkward_floats()));
  check_on_gpu(table_job, {1'000'003}, table_of(40));
  check_on_gpu(totals_job, {3'000'001}, totals_at({}));
  check_on_gpu(lexicographic_job, {1'000'003}, several_keys(3));
}

TEST_CASE("sizes beyond the limit") {
  const SortedKeys no_keys(std::vector<float>{});
  check_refusal(order_job<float>, order_of(no_keys), "rows", most_rows);
  check_refusal(order_job<int>, order_of(SortedKeys(std::vector<int>{})), "rows", most_rows);
  check_refusal(table_job, table_sorted_by(no_keys, {}), "rows", most_rows);
  check_refusal(lexicographic_job, lexicographic_order_of({}, 0), "rows", most_rows);
}

TEST_CASE("the budget") {
  check_budget(order_job<int>, "random keys", 3 * one_tile, order_with_ties());
  check_budget(table_job, "12 columns", 2 * one_tile, table_of(12));
  check_budget(totals_job, "a random order", 1000, totals_at({}));
  check_budget(lexicographic_job, "3 keys", one_tile + 1, several_keys(3));
}
