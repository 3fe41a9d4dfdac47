#include "harness/chapter/bench.hpp"
#include "problems.hpp"
#include "steps.hpp"

using namespace course;

constexpr size_t run_length = 64;

// The keys have the data's distribution. The values are uniform, since no step's time depends on
// them.
static Rows rows_with(size_t key_count, Data data) {
  std::vector<int> keys = data.values<int>(0, static_cast<int>(key_count) - 1);
  return {std::move(keys), data.random.values(data.size, 0.0, 10.0)};
}

template <size_t KeyCount>
static Problem sums(Data data) {
  return sums_of(rows_with(KeyCount, data), KeyCount);
}

static Problem sums_of_many_keys(Data data) {
  const size_t key_count = std::clamp<size_t>(data.size, 1, max_key_count);
  return sums_of(rows_with(key_count, data), key_count);
}

// A key for every 64 rows, put in order by counting them.
static Rows in_runs(Data data) {
  std::vector<size_t> lengths(std::max<size_t>(data.size / run_length, 1));
  Rows rows = rows_with(lengths.size(), data);
  for (const int key : rows.keys) ++lengths[key];
  auto next = rows.keys.begin();
  for (size_t key = 0; key < lengths.size(); ++key) next = std::fill_n(next, lengths[key], key);
  return rows;
}

static Problem runs(Data data) { return runs_of(in_runs(data)); }

static void bench_unsorted(Bench& bench) {
  const auto& few_keys =
      bench.compare(sums_job, "doubles with 1,024 unsorted keys", sums<1024>(bench.data(1 << 26)),
                    {"6.2", "6.3", "cub", "global_atomics"});
  bench.target("6.3 against cub's sort and reduce: " + few_keys.label, few_keys.microseconds("cub"),
               few_keys.microseconds("6.3"), 5.5);
  bench.compare(sums_job, "1,024 keys, and few enough rows for one thread per key",
                sums<1024>(bench.data(1 << 20)));

  Data data = bench.data(1 << 24);
  for (const size_t key_count : {1 << 10, 1 << 20}) {
    bench.compare(sums_job, fmt::format("{} keys, one of them in 90% of the rows", key_count),
                  sums_of(unsorted_rows(data.size, key_count, data.random, 90), key_count),
                  {"6.3", "cub", "global_atomics"});
  }
}

static void bench_sorted(Bench& bench) {
  const auto& even = bench.compare(runs_job, "doubles in sorted runs of 64",
                                   runs(bench.data(1 << 26, Distribution::sorted)));
  bench.target(even, "6.4", "cub", 1.1);

  Data data = bench.data(1 << 24, Distribution::sorted);
  bench.compare(runs_job, "doubles in runs of 1",
                runs_of(sorted_rows(data.size, 1, 1, data.random)));
  const Rows rows = in_runs(data);
  const Counts counts = random_counts(data.size / run_length, data.random);
  for (const int percent : {90, 5}) {
    bench.compare(entropy_job, fmt::format("entropy, keeping {}% of the keys", percent),
                  entropy_of(rows, counts, 100 - percent));
  }
}

void bench_chapter(Bench& bench) {
  bench_unsorted(bench);
  bench_sorted(bench);

  bench.headline("keyed sum against sorting");
  bench.sweep("sums of 1,024 keys", {"6.3", sums_job, sums<1024>}, {"cub"});
  bench.sweep("sums of as many keys as rows, up to 2^24", {"6.3", sums_job, sums_of_many_keys},
              {"cub"});
  bench.headline("sums of sorted runs");
  bench.sweep("sums of sorted runs, a key for every 64 rows", {"6.4", runs_job, runs}, {"cub"});
  bench.target_worst(0.95);
}
