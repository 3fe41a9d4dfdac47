#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

// Large inputs repeat a pattern, which spares the host. The device still reads every byte.
static size_t repeats_for(size_t count) { return std::max<size_t>(count >> 22, 1); }

static void bench_histograms(Bench& bench, size_t count) {
  const size_t repeats = repeats_for(count);
  const size_t period = count / repeats;
  const auto measure = [&](const std::string& data, const std::vector<uint8_t>& samples) {
    const std::string& job = histogram_job<uint8_t>;
    const std::string label = "histogram of bytes, " + data;
    if (repeats > 1) {  // step 1 is too slow for the full size
      bench.compare(job, "short " + label, histogram_of(samples, 256), {"5.1", "5.2"});
    }
    return &bench.compare(job, label, histogram_of(samples, 256, {}, repeats));
  };
  bench.target(*measure("uniform", bench.random().values<uint8_t>(period, 0, 255)), "5.2", "cub",
               1.75);
  measure("skewed", skewed_samples(period, bench.random()));
  bench.target(*measure("one value", std::vector<uint8_t>(period, 7)), "5.2", "cub", 1.1);
}

static void bench_compactions(Bench& bench, size_t count) {
  const size_t repeats = repeats_for(count);
  const size_t period = count / repeats;
  const std::vector<float> values = bench.random().values(period, 0.0f, 1.0f);
  const auto& half = bench.compare(keep_above_job, "compaction of floats, half kept",
                                   keep_above_of(values, 0.5f, {}, repeats));
  bench.target(half, "5.5", "cub", 1.05);
  bench.compare(keep_above_job, "compaction of floats, none kept",
                keep_above_of(values, 2, {}, repeats), {"5.5", "cub"});
  bench.compare(keep_above_job, "compaction of floats, all kept",
                keep_above_of(values, -1, {}, repeats), {"5.5", "cub"});
}

void bench_chapter(Bench& bench) {
  const size_t count = bench.size_or(size_t{1} << 28);
  bench_histograms(bench, count);
  bench_compactions(bench, count);
  bench.compare(scan_job, "exclusive scan", scan_of(bench.random().values(count / 4, 0U, 9U)));

  const std::vector<unsigned> counts = bench.random().values(count / 16, 0U, 1U);
  bench.compare(scatter_job, "scatter, half of the bins empty",
                scatter_of(reference_drop_empty(counts), counts.size()));
}
