#include "harness/chapter/bench.hpp"
#include "problems.hpp"

void bench_chapter(course::Bench& bench) {
  const Floats values = course::share(bench.random().values(bench.size_or(1 << 28), -1.0f, 1.0f));
  bench.compare(sum_above_job, "sum of the positive values", sum_above_of(values, 0));
  for (const size_t stride : {1, 2, 8, 32}) {
    const auto& sums = bench.compare(strided_sum_job,
                                     course::text("sum of the positive values at stride ", stride),
                                     strided_sum_of(values, {.stride = stride, .threshold = 0}));
    if (stride == 1) bench.target(sums, "3.4", "cub", 0.99);
  }
}
