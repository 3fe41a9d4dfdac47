#include "harness/chapter/bench.hpp"
#include "problems.hpp"

void bench_chapter(course::Bench& bench) {
  const size_t count = bench.size_or(size_t{1} << 28);
  const auto& maximum = bench.compare(maximum_job, "maximum of floats",
                                      maximum_of(bench.random().values(count, -1e6f, 1e6f)));
  bench.target(maximum, "1.4", "cub", 0.99);
}
