#include "harness/chapter/bench.hpp"
#include "problems.hpp"

void bench_chapter(course::Bench& bench) {
  const auto floats = [&](size_t usual_count) {
    return course::share(bench.random().values(bench.size_or(usual_count), -1e6f, 1e6f));
  };
  const Floats many = floats(1 << 28);
  bench.compare(reduce_job, "maximum of floats, in two launches",
                reduction_of(many, Operator::max));
  bench.target(bench.compare(argmax_job, "argmax of floats", argmax_of(many)), "2.2", "cub", 1.02);
  bench.compare(maximum_job, "maximum of floats, in one launch", maximum_of(many));

  const Floats few = floats(1 << 20);
  bench.compare(reduce_job, "maximum of fewer floats, in two launches",
                reduction_of(few, Operator::max));
  bench.target(
      bench.compare(maximum_job, "maximum of fewer floats, in one launch", maximum_of(few)), "2.3",
      "cub", 1.1);

  const Floats same = floats(1 << 26);
  bench.compare(compare_job, "two equal arrays", comparison_of(same, same));
}
