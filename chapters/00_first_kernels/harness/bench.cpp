#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

// No library is timed here, and no step has a target.
void bench_chapter(Bench& bench) {
  const std::vector<float> values = bench.data(1 << 24).values(0.0f, 10.0f);
  bench.compare(add_job, "sums of two vectors", sums_of(values, values));
  bench.compare(host_add_job, "the same, from and to the host", host_sums_of(values, values, 256));
  bench.compare(flip_job, "an image upside down", square_flip_of(values));
  bench.compare(reverse_job, "reversed tiles", reversal_of(values));
  bench.compare(count_job, "values above a threshold", count_of(values, example_threshold));
}
