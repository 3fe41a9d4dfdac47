#include "harness/chapter/bench.hpp"
#include "problems.hpp"

void bench_chapter(course::Bench& bench) {
  const size_t count = std::max<size_t>(bench.size_or(size_t{1} << 28), 1);
  const size_t repeats = (count - 1) / (1 << 22) + 1;
  const auto pattern = [&](size_t columns) {
    const size_t rows = std::max<size_t>(count / repeats / columns, 1);
    return bench.random().values(rows * columns, 100.0f, 101.0f);
  };

  const auto& variance = bench.compare(variance_job<float>, "variance of floats",
                                       variance_of_repeated(pattern(1), repeats));
  bench.target(variance, "4.3", "cub", 1.5);

  const auto& sum =
      bench.compare(sum_job, "plain sum of the same floats", sum_of_repeated(pattern(1), repeats));
  for (const size_t columns : {16384, 3, 1000}) {
    const std::string label = course::text("variances of ", columns, " columns");
    const auto& by_column =
        bench.compare(columns_job<float>, label,
                      column_variances_of_repeated(pattern(columns), columns, repeats));
    if (columns != 16384) continue;
    bench.target("4.4 against cub's plain sum: " + label, sum.microseconds("cub"),
                 by_column.microseconds("4.4"), 0.87);
  }
}
