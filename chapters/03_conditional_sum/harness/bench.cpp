#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static Floats floats(Data data) { return share(data.values(-1.0f, 1.0f)); }
static Problem positive_sum(Data data) { return strided_sum_of(floats(data), {.threshold = 0}); }

void bench_chapter(Bench& bench) {
  const Floats values = floats(bench.data(1 << 28));
  bench.compare(sum_above_job, "sum of the positive values", sum_above_of(values, 0));
  for (const size_t stride : {1, 2, 8, 32}) {
    const auto& sums = bench.compare(strided_sum_job,
                                     fmt::format("sum of the positive values at stride {}", stride),
                                     strided_sum_of(values, {.stride = stride, .threshold = 0}));
    if (stride == 1) bench.target(sums, "3.4", "cub", 0.99);
  }

  bench.headline("conditional sum");
  bench.sweep("sum of the positive values", {"3.4", strided_sum_job, positive_sum}, {"cub"});
}
