#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static std::vector<float> floats(Data data) { return data.values(100.0f, 101.0f); }
static Problem variance(Data data) { return variance_of(floats(data), 0); }
static Problem plain_sum(Data data) { return sum_of(floats(data)); }

static Problem by_column(Data data, size_t columns) {
  data.size = std::max<size_t>(data.size / columns, 1) * columns;
  return column_variances_of(floats(data), columns, 0);
}

static Problem square_by_column(Data data) {
  return by_column(data, std::lround(std::sqrt(data.size)));
}

void bench_chapter(Bench& bench) {
  const Data data = bench.data(1 << 28);
  bench.target(bench.compare(variance_job<float>, "variance of floats", variance(data)), "4.3",
               "cub", 1.0);

  const auto& sum = bench.compare(sum_job, "plain sum of the same floats", plain_sum(data));
  for (const size_t columns : {16384, 3, 1000}) {
    const std::string label = fmt::format("variances of {} columns", columns);
    const auto& variances = bench.compare(columns_job<float>, label, by_column(data, columns));
    bench.target("4.4 against cub's plain sum: " + label, sum.microseconds("cub"),
                 variances.microseconds("4.4"), 0.95);
  }

  bench.headline("variance");
  bench.sweep("variance of floats", {"4.3", variance_job<float>, variance}, {"cub"});
  bench.headline("column variances against a plain sum");
  bench.sweep("column variances of a square matrix, beside a plain sum",
              {"4.4", columns_job<float>, square_by_column}, {"cub", sum_job, plain_sum});
  bench.target_worst(0.85);
}
