#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static Problem histogram(Data data) { return histogram_of(data.values<uint8_t>(0, 255), 256); }
static Problem upper_half(Data data) { return keep_above_of(data.values(0.0f, 1.0f), 0.5f); }
static Problem scan(Data data) { return scan_of(data.values(0U, 9U)); }

static void bench_histograms(Bench& bench) {
  const auto measure = [&](const std::string& name, Distribution distribution) {
    const std::string& job = histogram_job<uint8_t>;
    const std::string label = "histogram of bytes, " + name;
    Data data = bench.data(1 << 28, distribution);
    const Problem whole = histogram(data);
    if (constexpr size_t short_size = 1 << 22; data.size > short_size) {  // for the slow step 1
      data.size = short_size;
      bench.compare(job, "short " + label, histogram(data), {"5.1", "5.2"});
    }
    return &bench.compare(job, label, whole);
  };
  bench.target(*measure("uniform", Distribution::uniform), "5.2", "cub", 1.75);
  measure("skewed", Distribution::skewed);
  bench.target(*measure("one value", Distribution::equal), "5.2", "cub", 1.1);
}

static void bench_compactions(Bench& bench) {
  const std::vector<float> values = bench.data(1 << 28).values(0.0f, 1.0f);
  const auto& half =
      bench.compare(keep_above_job, "compaction of floats, half kept", keep_above_of(values, 0.5f));
  bench.target(half, "5.5", "cub", 1.2);
  bench.compare(keep_above_job, "compaction of floats, none kept", keep_above_of(values, 2),
                {"5.5", "cub"});
}

void bench_chapter(Bench& bench) {
  bench_histograms(bench);
  bench_compactions(bench);
  const auto& sums = bench.compare(scan_job, "exclusive scan", scan(bench.data(1 << 26)));
  bench.target(sums, "5.5", "cub", 1.05);

  const std::vector<unsigned> counts = bench.data(1 << 24).values(0U, 1U);
  bench.compare(scatter_job, "scatter, half of the bins empty",
                scatter_of(reference_drop_empty(counts), counts.size()));

  bench.headline("histogram of bytes");
  bench.sweep("histogram of bytes", {"5.2", histogram_job<uint8_t>, histogram}, {"cub"});
  bench.headline("compaction");
  bench.sweep("compaction of floats", {"5.5", keep_above_job, upper_half}, {"cub"});
  bench.target_worst(0.95);
  bench.headline("scan");
  bench.sweep("exclusive scan", {"5.5", scan_job, scan}, {"cub"});
  bench.target_worst(0.95);
}
