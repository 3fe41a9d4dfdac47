// The parts of step 3. Those of step 4 are in parts_of_runs.cpp.
#include <climits>

#include "whole_numbers.hpp"

using namespace course;

static const std::string peers_job = "peers";
static const std::string hot_key_job = "hot_key";
static const std::string cache_job = "cache";
static const std::string windows_job = "windows";

static Rows whole_rows(size_t count, size_t key_count, Random& random, size_t hot_percent = 0) {
  return with_whole_values(unsorted_rows(count, key_count, random, hot_percent), random);
}

// For the budgets: a step may skip a value of 0, and should not gain by that.
static Rows rows_of_ones(size_t count, size_t key_count, Random& random, size_t hot_percent = 0) {
  return {unsorted_rows(count, key_count, random, hot_percent).keys, std::vector<double>(count, 1)};
}

static MakeProblem among_keys(size_t key_count, size_t hot_percent = 0) {
  return [=](size_t count, Random& random) {
    return exact_sums_of(whole_rows(count, key_count, random, hot_percent), key_count);
  };
}

static Problem cached_sums_of(const Rows& rows, size_t key_count, unsigned buckets) {
  Problem problem = exact_sums_of(rows, key_count);
  problem.call.value("buckets", buckets);
  return problem;
}

static MakeProblem through_cache(size_t key_count, unsigned buckets) {
  return [=](size_t count, Random& random) {
    return cached_sums_of(whole_rows(count, key_count, random), key_count, buckets);
  };
}

static Problem windowed_sums_of(const Rows& rows, size_t key_count, size_t window,
                                Placement placement = {}) {
  Problem problem = exact_sums_of(rows, key_count, {}, placement);
  problem.call.output<int>("out_of_range", 1);
  problem.call.value("window", window);
  problem.verify = [verify_sums = problem.verify,
                    expected =
                        reference_sums(rows, key_count).out_of_range](const Outputs& outputs) {
    verify_sums(outputs);
    expect_equal<int>("out_of_range", expected, outputs.value<int>("out_of_range"));
  };
  return problem;
}

static MakeProblem in_windows(size_t key_count, size_t window, Placement placement = {}) {
  return [=](size_t count, Random& random) {
    return windowed_sums_of(whole_rows(count, key_count, random), key_count, window, placement);
  };
}

TEST_CASE("the lesson's eight lanes") {
  check(peers_job, exact_sums_of({{5, 2, 5, 5, 7, 2, 5, 5}, {1, 2, 3, 4, 5, 6, 7, 8}}, 8));
}

TEST_CASE("peers in any lanes") {
  for (const size_t key_count : {1, 2, 5, 24, 1000}) {
    check(peers_job, {0, 1, 2, 3, 5, 9, 17, 31, 32, 33, 257}, among_keys(key_count));
  }
  check(peers_job, {32, 600}, among_keys(20, 70));
}

TEST_CASE("a key that takes over") {
  check(hot_key_job, exact_sums_of({{1, 2, 3, 5, 5, 4, 5}, {1, 2, 3, 4, 5, 6, 7}}, 6));
  for (const size_t key_count : {1, 2, 20, 1000}) {
    check(hot_key_job, few_sizes(), among_keys(key_count));
  }
  check(hot_key_job, {20, 300, 9001}, among_keys(20, 50));
  check(hot_key_job, {100, 1031}, [](size_t count, Random& random) {
    return exact_sums_of(with_whole_values(sorted_rows(count, 1, 40, random), random), count);
  });
}

TEST_CASE("keys that want the same slot") {
  for (const unsigned buckets : {1, 3, 100}) {
    check(cache_job, {0, 1, 2, 5, 9, 33, 257}, through_cache(6, buckets));
  }
  check(cache_job, {4097}, through_cache(3000, 100));
  check(cache_job, {4097}, through_cache(3000, 1000));
}

TEST_CASE("one window, and several") {
  check(windows_job, {0, 1, 2, 33, 1025, 8192, 33'001}, in_windows(5, 5));
  check(windows_job, {1, 7, 300}, in_windows(7, 3));
  check(windows_job, {300}, in_windows(6, 3, {.offset = 1}));
  check(windows_job, {9001}, in_windows(30'000, 20'000));
}

TEST_CASE("a key outside all windows") {
  for (const int bad_key : {5, -1, INT_MIN}) {
    check(windows_job, windowed_sums_of({{4, bad_key, bad_key}, {1, 2, 0}}, 5, 8));
  }
  Rows rows{std::vector<int>(1100, 1), std::vector<double>(1100, 1)};
  rows.keys[3] = 2;  // its thread goes on to a good row
  check(windows_job, windowed_sums_of(rows, 2, 2));
  check(windows_job, windowed_sums_of({{0}, {0}}, 0, 1));
}

TEST_CASE("no rows and no keys") {
  check(hot_key_job, exact_sums_of({}, 0));
  check(cache_job, cached_sums_of({}, 0, 2));
  check(windows_job, windowed_sums_of({}, 0, 1));
}

TEST_CASE("one awkward value among the sums") {
  for (const double awkward : awkward_values) {
    const auto rows_of = [=](size_t count, Random& random) {
      return with_one_value(awkward, whole_rows(count, 3, random), random);
    };
    for (const std::string& job : {peers_job, hot_key_job}) {
      check(job, {1, 7, 40},
            [=](size_t count, Random& random) { return exact_sums_of(rows_of(count, random), 3); });
    }
    check(cache_job, {1, 40}, [=](size_t count, Random& random) {
      return cached_sums_of(rows_of(count, random), 3, 2);
    });
    check(windows_job, {40}, [=](size_t count, Random& random) {
      return windowed_sums_of(rows_of(count, random), 3, 3);
    });
  }
}

TEST_CASE("blocks that add to the same sums, in any order") {
  check_in_any_block_order(peers_job, {1031}, among_keys(5));
  check_in_any_block_order(cache_job, {9001}, through_cache(20, 8));
  check_in_any_block_order(windows_job, {9001}, in_windows(20, 20));
  check_large(windows_job, {1'200'007}, in_windows(30'000, 20'000));
}

TEST_CASE("the budgets of the parts of step 3") {
  const auto ones = [](size_t key_count, size_t hot_percent) {
    return [=](size_t count, Random& random) {
      return exact_sums_of(rows_of_ones(count, key_count, random, hot_percent), key_count);
    };
  };
  check_budget(peers_job, "four keys", 2048, ones(4, 0));
  check_named_budget(peers_job, "one key", Card::small, 256, ones(1, 0));

  check_budget(hot_key_job, "one key in half of the rows", 1 << 14, ones(1000, 50));
  check_named_budget(hot_key_job, "a hot key that changes every 128 rows", Card::small, 1 << 14,
                     [](size_t count, Random& random) {
                       Rows rows = rows_of_ones(count, 1000, random);
                       for (size_t row = 0; row < count; ++row) {
                         if (random.below(10) > 0) rows.keys[row] = 1 + row / 128 % 999;
                       }
                       return exact_sums_of(rows, 1000);
                     });

  check_budget(cache_job, "32 keys that are 256 apart, and 256 buckets", 1 << 13,
               [](size_t count, Random& random) {
                 Rows rows = rows_of_ones(count, 32, random);
                 for (int& key : rows.keys) key *= 256;
                 return cached_sums_of(rows, 8192, 256);
               });

  check_budget(windows_job, "16 keys, one of them in 90% of the rows", 1 << 16,
               [](size_t count, Random& random) {
                 return windowed_sums_of(rows_of_ones(count, 16, random, 90), 16, 16);
               });
}
