#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static Problem maximum(Data data) { return maximum_of(data.values(-1e6f, 1e6f)); }

void bench_chapter(Bench& bench) {
  const auto& many = bench.compare(maximum_job, "maximum of floats", maximum(bench.data(1 << 28)));
  bench.target(many, "1.4", "cub", 0.99);
  bench.compare(maximum_job, "maximum of few enough floats for one thread",
                maximum(bench.data(1 << 20)));

  bench.headline("maximum");
  bench.sweep("maximum of floats", {"1.4", maximum_job, maximum}, {"cub"});
  bench.target_worst(0.95);
}
