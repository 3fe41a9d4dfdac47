#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

constexpr size_t column_count = 12;
constexpr size_t most_table_rows = size_t{1} << 24;  // with 13 cells each, nearly 2^28 in all

static std::vector<float> keys(Data data) { return data.values(-1e6f, 1e6f); }
static Problem order(Data data) { return large_order_of(keys(data)); }

static Problem table(Data data) {
  return table_sorted_by(SortedKeys(keys(data)),
                         random_columns(column_count, data.size, data.random));
}

void bench_chapter(Bench& bench) {
  const Data data = bench.data(1 << 24);
  bench.target(bench.compare(order_job<float>, "order of uniform keys", order(data)), "7.4", "cub",
               1.25);
  bench.target(bench.compare(table_job, "table of 12 float columns", table(data)), "7.5", "cub",
               1.5);

  bench.headline("radix sort");
  bench.sweep("order of float keys", {"7.4", order_job<float>, order}, {"cub"});
  bench.headline("sorting a table against sort and gather");
  bench.sweep("table of 12 float columns, by rows", {"7.5", table_job, table}, {"cub"},
              most_table_rows);
}
