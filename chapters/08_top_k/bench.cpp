#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static void bench_targets(Bench& bench, const Shared<float>& values, size_t k) {
  const std::string label = text("top ", k, " of uniform floats");
  const auto& sorted =
      bench.compare(k <= 32 ? small_k_job : large_k_job, label, top_k_of(values, k));
  const auto& unordered =
      bench.compare(unordered_job, label + ", in any order", unordered_top_k_of(values, k));
  bench.target(sorted, "8.3", "cub_sort", 12);
  bench.target("8.3 against cub_top_k: " + label, unordered.microseconds("cub_top_k"),
               sorted.microseconds("8.3"), 1.45);
}

void bench_chapter(Bench& bench) {
  const size_t count = bench.size_or(size_t{1} << 26);
  const Shared<float> values = share(bench.random().values(count, 0.0f, 1.0f));
  bench.compare(small_k_job, "top 1 of uniform floats", top_k_of(values, 1));
  bench_targets(bench, values, 32);
  bench_targets(bench, values, 1024);

  const Shared<float> fewer = share(bench.random().values(count / 4, 0.0f, 1.0f));
  for (const size_t k : {count / 1024, count / 32}) {
    bench.compare(large_k_job, text("top ", k, " of uniform floats"), top_k_of(fewer, k));
  }
}
