#include "harness/chapter/bench.hpp"
#include "problems.hpp"
#include "steps.hpp"

using namespace course;

static void bench_unsorted(Bench& bench, size_t count) {
  const auto sums = [&](size_t rows, size_t key_count, size_t hot_percent = 0) {
    return sums_of(unsorted_rows(rows, key_count, bench.random(), hot_percent), key_count);
  };
  const auto& few_keys = bench.compare(sums_job, "doubles with 1,024 unsorted keys",
                                       sums(count, 1024), {"6.2", "6.3", "cub", "global_atomics"});
  bench.target(few_keys, "6.3", "cub", 5.5);
  bench.compare(sums_job, "1,024 keys, and few enough rows for one thread per key",
                sums(count / 64, 1024));
  bench.compare(sums_job, "1,024 keys, one of them in 90% of the rows", sums(count / 4, 1024, 90),
                {"6.3", "cub", "global_atomics"});
  bench.compare(sums_job, "2^24 unsorted keys", sums(count / 4, max_key_count), {"6.3", "cub"});
}

void bench_chapter(Bench& bench) {
  constexpr size_t run_length = 64;
  const size_t count = bench.size_or(size_t{1} << 26);
  bench_unsorted(bench, count);

  const auto& runs =
      bench.compare(runs_job, "doubles in sorted runs of 64",
                    runs_of(sorted_rows(count, run_length, run_length, bench.random())));
  bench.target(runs, "6.4", "cub", 1.0);

  const Rows rows = sorted_rows(count / 4, run_length, run_length, bench.random());
  const Counts counts = random_counts(rows.keys.size() / run_length, bench.random());
  for (const int percent : {90, 5}) {
    bench.compare(entropy_job, text("entropy, keeping ", percent, "% of the keys"),
                  entropy_of(rows, counts, 100 - percent));
  }
}
