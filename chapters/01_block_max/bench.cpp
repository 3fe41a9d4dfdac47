#include "harness/chapter/bench.hpp"
#include "problems.hpp"

void bench_chapter(course::Bench& bench) {
  const auto floats = [&](size_t usual_count) {
    return maximum_of(bench.random().values(bench.size_or(usual_count), -1e6f, 1e6f));
  };
  bench.target(bench.compare(maximum_job, "maximum of floats", floats(1 << 28)), "1.4", "cub",
               0.99);
  bench.compare(maximum_job, "maximum of few enough floats for one thread", floats(1 << 20));
}
