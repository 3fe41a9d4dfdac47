#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static Floats floats(Data data) { return share(data.values(-1e6f, 1e6f)); }
static Problem largest(Data data) { return argmax_of(floats(data)); }
static Problem maximum(Data data) { return maximum_of(floats(data)); }

void bench_chapter(Bench& bench) {
  const Floats many = floats(bench.data(1 << 28));
  bench.compare(reduce_job, "maximum of floats, in two launches",
                reduction_of(many, Operator::max));
  bench.target(bench.compare(argmax_job, "argmax of floats", argmax_of(many)), "2.2", "cub", 1.02);
  bench.compare(maximum_job, "maximum of floats, in one launch", maximum_of(many));

  const Floats few = floats(bench.data(1 << 20));
  bench.compare(reduce_job, "maximum of fewer floats, in two launches",
                reduction_of(few, Operator::max));
  const auto& one_launch =
      bench.compare(maximum_job, "maximum of fewer floats, in one launch", maximum_of(few));
  bench.target(one_launch, "2.3", "cub", 1.1);

  const Floats same = floats(bench.data(1 << 26));
  bench.compare(compare_job, "two equal arrays", comparison_of(same, same));

  bench.headline("argmax");
  bench.sweep("argmax of floats", {"2.2", argmax_job, largest}, {"cub"});
  bench.headline("");
  bench.sweep("maximum of floats, in one launch", {"2.3", maximum_job, maximum}, {"cub"});
}
