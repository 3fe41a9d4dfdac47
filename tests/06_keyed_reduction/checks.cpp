#include "harness/judge/checks.hpp"

#include <climits>

#include "harness/judge/values.hpp"
#include "problems.hpp"
#include "steps.hpp"

using namespace course;

// Whole numbers, so that a failure is easy to add up by hand.
static Rows rounded(Rows rows) {
  for (double& value : rows.values) value = std::ceil(value);
  return rows;
}

static MakeProblem with_keys(size_t key_count, size_t hot_percent = 0) {
  return [=](size_t count, Random& random) {
    return sums_of(rounded(unsorted_rows(count, key_count, random, hot_percent)), key_count);
  };
}

static MakeProblem in_runs(size_t shortest, size_t longest) {
  return [=](size_t count, Random& random) {
    return runs_of(rounded(sorted_rows(count, shortest, longest, random)));
  };
}

static Problem all_distinct(size_t count, Random& random) {
  Rows rows = rounded(sorted_rows(count, 1, 1, random));
  random.shuffle(rows.keys);
  return sums_of(rows, count);
}

static Problem same_keys_in_both(size_t count, Random& random) {
  const Rows rows = sorted_rows(count, 1, 5, random);
  return entropy_of(rows, random_counts(count == 0 ? 0 : rows.keys.back() + 1, random), 50);
}

TEST_CASE("the worked example") {
  const KeyedTable<Total> at_three = reference_entropy(example_rows, example_counts, 3);
  REQUIRE(at_three.keys == std::vector<int>{8});
  CHECK(at_three.values[0].sum == doctest::Approx(0.60206));
  const KeyedTable<Total> at_two = reference_entropy(example_rows, example_counts, 2);
  REQUIRE(at_two.keys == std::vector<int>{8, 9});
  CHECK(at_two.values[1].sum == 0);
  CHECK(reference_sums(example_rows, 10).totals[8].sum == 3);
  CHECK(reference_runs(example_rows).keys == std::vector<int>{6, 8, 9});

  check(entropy_job, entropy_of(example_rows, example_counts, 3));
  check(entropy_job, entropy_of(example_rows, example_counts, 2));
  check(sums_job, sums_of(example_rows, 10));
  check(runs_job, runs_of(example_rows));
}

TEST_CASE("both tables hold the same keys") {
  check(entropy_job, boundary_sizes(4096), same_keys_in_both);
}

TEST_CASE("a value of 0") { check(entropy_job, entropy_of({{4, 4}, {0, 10}}, {{4}, {2}}, 1)); }

TEST_CASE("the tables hold different keys") {
  check(entropy_job, entropy_of({{8}, {2}}, {{6, 8}, {1, 3}}, 3));
  check(entropy_job, entropy_of({{7}, {2}}, {{8}, {3}}, 3));
  check(entropy_job, entropy_of({{9}, {2}}, {{8}, {3}}, 3));
  check(entropy_job, entropy_of(example_rows, {}, 1));
  for (const int min_count : {0, 1, 50, 100}) {
    check(entropy_job, few_sizes(), [=](size_t count, Random& random) {
      Rows rows = sorted_rows(count, 1, 3, random);
      for (int& key : rows.keys) key = 3 * key - 12;
      Counts counts = random_counts(count / 2 + 1, random);
      for (int& key : counts.keys) key = 2 * key - 10;
      return entropy_of(rows, counts, min_count);
    });
  }
}

TEST_CASE("a few unsorted keys") {
  check(sums_job, sums_of({{1, 0, 1}, {1, 2, 4}}, 2));
  check(sums_job, boundary_sizes(8192), with_keys(5));
}

TEST_CASE("one key") {
  check(sums_job, {1, 33, 20'011}, with_keys(1));
  check(runs_job, boundary_sizes(2048), in_runs(1 << 20, 1 << 20));
}

TEST_CASE("all keys distinct") {
  check(sums_job, few_sizes(), all_distinct);
  check(runs_job, few_sizes(), in_runs(1, 1));
  check(runs_job, {4099}, in_runs(1, 1));
}

TEST_CASE("one hot key") {
  check(sums_job, {20'011}, with_keys(1000, 90));
  check(sums_job, {20'011}, with_keys(100'000, 50));
}

// 48 KB hold 6,144 sums. The 227 KB of an H200 hold 29,056, or four copies of 7,264.
TEST_CASE("as many keys as shared memory holds, and more") {
  for (const size_t key_count : {1025, 6144, 6145, 7264, 7265, 29'056, 29'057, 100'003}) {
    check(sums_job, {2003}, [=](size_t count, Random& random) {
      Rows rows = rounded(unsorted_rows(count, key_count, random));
      if (count > 0) rows.keys.back() = key_count - 1;
      return sums_of(rows, key_count);
    });
  }
}

TEST_CASE("a key out of range") {
  for (const int key_count : {0, 5, 40'000}) {
    for (const int bad_key : {key_count, -1, INT_MIN, INT_MAX}) {
      check(sums_job, {1, 1500}, [=](size_t count, Random& random) {
        Rows rows = rounded(unsorted_rows(count, key_count, random));
        if (count > 0) rows.keys[random.below(count)] = bad_key;
        return sums_of(rows, key_count);
      });
    }
  }
}

TEST_CASE("short runs") { check(runs_job, boundary_sizes(4096), in_runs(1, 6)); }

TEST_CASE("runs that end on, and just off, a boundary") {
  for (const size_t length : {31, 32, 33, 256, 257})
    check(runs_job, {2500}, in_runs(length, length));
}

TEST_CASE("any int is a key, and may come back in a later run") {
  check(runs_job, few_sizes(), [](size_t count, Random& random) {
    Rows rows = rounded(unsorted_rows(count, 1, random));
    rows.keys = drawn_from<int>({0, -1, INT_MIN, INT_MAX})(count, random);
    return runs_of(rows);
  });
}

// One key's odd value must leave the other keys alone. A sum taken as the difference of two running
// totals fails here, and so does a sum in float.
TEST_CASE("huge values, infinities and NaNs" * edge_cases) {
  for (const double odd_one : {1e30, -HUGE_VAL, std::nan("")}) {
    const auto rows_of = [=](size_t count, Random& random) {
      Rows rows = sorted_rows(count, 1, 6, random);
      for (double& value : rows.values) value -= 5;
      if (count > 0) rows.values[random.below(count / 2)] = odd_one;
      return rows;
    };
    check(sums_job, {7, 257},
          [=](size_t count, Random& random) { return sums_of(rows_of(count, random), count); });
    check(runs_job, {7, 257},
          [=](size_t count, Random& random) { return runs_of(rows_of(count, random)); });
  }
}

TEST_CASE("pointers aligned only to their element") {
  for (const ColumnPlacement placement : {ColumnPlacement{{1}, {0}}, {{2}, {1}}, {{3}, {1}}}) {
    const Sizes sizes = {1, 2, 5, 522};
    check(entropy_job, sizes, [=](size_t count, Random& random) {
      return entropy_of(sorted_rows(count, 1, 5, random), random_counts(count, random), 50,
                        placement);
    });
    check(sums_job, sizes, [=](size_t count, Random& random) {
      return sums_of(unsorted_rows(count, 7, random), 7, placement);
    });
    check(runs_job, sizes, [=](size_t count, Random& random) {
      return runs_of(sorted_rows(count, 1, 5, random), placement);
    });
  }
}

TEST_CASE("several rounds of the grid") { check(runs_job, {100'003}, in_runs(1, 300)); }

TEST_CASE("blocks in any order") {
  check_in_any_block_order(runs_job, {40'009}, in_runs(1, 15'000));  // a run spans many blocks
  check_in_any_block_order(sums_job, {40'009}, with_keys(100));
}

TEST_CASE("a second call on the same scratch") {
  check_on_same_scratch(entropy_job, {5001, 5000, 300, 0}, same_keys_in_both);
  check_on_same_scratch(sums_job, {5001, 5000, 300, 0}, with_keys(300));
  check_on_same_scratch(runs_job, {5001, 5000, 300, 0}, in_runs(1, 600));
}

TEST_CASE("a full-size card") {
  check_large(entropy_job, {1'000'003}, same_keys_in_both);
  check_large(sums_job, {2'200'013}, with_keys(1024, 10));
  check_large(sums_job, {1'200'007}, with_keys(200'003, 10));
  check_large(runs_job, {2'200'013}, in_runs(1, 100));
  check_large(runs_job, {2'200'013}, in_runs(700'000, 1'200'000));
}

TEST_CASE("millions of elements") {
  const Sizes sizes = {5'000'011};
  check_on_gpu(entropy_job, {1'000'003}, same_keys_in_both);
  check_on_gpu(sums_job, sizes, with_keys(1024));
  check_on_gpu(sums_job, sizes, with_keys(1024, 90));
  check_on_gpu(sums_job, {9'000'011}, with_keys(8000, 10));
  check_on_gpu(sums_job, sizes, with_keys(max_key_count, 10));
  check_on_gpu(runs_job, sizes, in_runs(1, 100));
  check_on_gpu(runs_job, sizes, in_runs(2'000'000, 3'000'000));
}

TEST_CASE("sizes beyond the limit") {
  check_refusal(entropy_job, entropy_of(example_rows, example_counts, 1), "count", max_row_count);
  check_refusal(sums_job, sums_of(example_rows, 10), "count", max_row_count);
  check_refusal(sums_job, sums_of(example_rows, 10), "key_count", max_key_count);
  check_refusal(runs_job, runs_of(example_rows), "count", max_row_count);
}

TEST_CASE("the budget") {
  check_budget(sums_job, "1,024 unsorted keys", 1 << 17, with_keys(1024));
  check_budget(runs_job, "runs of 64", 1 << 16, in_runs(64, 64));
  estimate_on(entropy_job, same_keys_in_both);

  check_named_budget(sums_job, "a full-size card", Card::full, 1 << 18, with_keys(1024));
  check_named_budget(runs_job, "a full-size card", Card::full, 1 << 17, in_runs(1, 3000));
  check_named_budget(runs_job, "a long input", Card::small, 1 << 19, in_runs(64, 64));
  check_named_budget(sums_job, "a long input with 48 keys", Card::small, 1 << 19, with_keys(48));
}
