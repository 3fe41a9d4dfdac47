#include <bit>

#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static void bench_other_keys(Bench& bench, size_t rows) {
  const auto compare = [&](const std::string& label, const std::vector<float>& keys) {
    bench.compare(order_job<float>, label, order_of(SortedKeys(keys)), {"7.4", "cub"});
  };
  std::vector<float> keys(rows, 1);
  compare("order of equal keys", keys);
  for (size_t row = 0; row < rows; ++row) keys[row] = static_cast<float>(row);
  compare("order of sorted keys", keys);
  // Half of the keys are 0, a quarter are 1, and so on.
  for (float& key : keys) key = static_cast<float>(std::countr_zero(bench.random().bits()));
  compare("order of skewed keys", keys);
}

void bench_chapter(Bench& bench) {
  const size_t rows = bench.size_or(size_t{1} << 24);
  const SortedKeys uniform(bench.random().values(rows, -1e6f, 1e6f));
  const auto& order = bench.compare(order_job<float>, "order of uniform keys", order_of(uniform));
  bench.target(order, "7.4", "cub", 0.8);
  bench_other_keys(bench, rows);

  const auto& table =
      bench.compare(table_job, "table of 12 float columns",
                    table_sorted_by(uniform, random_columns(12, rows, bench.random())));
  bench.target(table, "7.5", "cub", 1.5);
}
