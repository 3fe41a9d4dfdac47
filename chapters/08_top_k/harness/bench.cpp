#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static Shared<float> floats(Data data) { return share(data.values(0.0f, 1.0f)); }

static void bench_targets(Bench& bench, const Shared<float>& values, size_t k) {
  const std::string label = fmt::format("top {} of uniform floats", k);
  const auto& sorted =
      bench.compare(k <= 32 ? small_k_job : large_k_job, label, top_k_of(values, k));
  const auto& unordered =
      bench.compare(unordered_job, label + ", in any order", unordered_top_k_of(values, k));
  bench.target(sorted, "8.3", "cub_sort", 12);
  bench.target("8.3 against cub_top_k: " + label, unordered.microseconds("cub_top_k"),
               sorted.microseconds("8.3"), 1.45);
}

static void sweep_top(Bench& bench, size_t k) {
  const Side step{"8.3", large_k_job, [k](Data data) { return top_k_of(floats(data), k); }};
  const Side top_k{"cub_top_k", unordered_job,
                   [k](Data data) { return unordered_top_k_of(floats(data), k); }};
  bench.sweep(fmt::format("top {}, beside DeviceTopK's unsorted answer", k), step, top_k);
  bench.sweep(fmt::format("top {}, beside a full sort", k), step, {"cub_sort"});
}

void bench_chapter(Bench& bench) {
  const Shared<float> values = floats(bench.data(1 << 26));
  bench.compare(small_k_job, "top 1 of uniform floats", top_k_of(values, 1));
  bench_targets(bench, values, 32);
  bench_targets(bench, values, 1024);

  const Shared<float> fewer = floats(bench.data(1 << 24));
  for (const size_t k : {fewer->size() / 256, fewer->size() / 8}) {
    const std::string label = fmt::format("top {} of uniform floats", k);
    bench.compare(large_k_job, label, top_k_of(fewer, k));
    bench.compare(unordered_job, label + ", in any order", unordered_top_k_of(fewer, k));
  }

  sweep_top(bench, 32);
  sweep_top(bench, 1024);
}
