// The steps beside each other, and beside a copy. pytorch/compare.py races them against PyTorch.
#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

static Rows in_rows(Data data, size_t columns) {
  const size_t rows = std::max<size_t>(data.size / columns, 1);
  data.size = rows * columns;
  return {data.values(-8.0f, 8.0f), rows, columns};
}

static Problem layer_norm_in_rows(Data data, size_t columns) {
  return layer_norm_of(in_rows(data, columns), data.random.values(columns, 0.5f, 2.0f),
                       data.random.values(columns, -1.0f, 1.0f));
}

static Problem plain_copy(Data data) { return copy_of(data.values(-8.0f, 8.0f)); }

static void bench_rows(Bench& bench) {
  const Data data = bench.data(1 << 26);
  const auto& copy = bench.compare(copy_job, "a copy of as many floats", plain_copy(data));
  const auto against_copy = [&](const Comparison& comparison, const std::string& step,
                                double ratio) {
    bench.target(fmt::format("{} against a copy: {}", step, comparison.label),
                 copy.microseconds("copy"), comparison.microseconds(step), ratio);
  };
  const auto softmax = [&](Data cells, size_t columns) -> const Comparison& {
    return bench.compare(softmax_job, fmt::format("softmax of rows of {}", columns),
                         softmax_of(in_rows(cells, columns)));
  };
  against_copy(softmax(data, 128), "12.2", 0.95);
  against_copy(softmax(data, 4096), "12.2", 0.9);
  against_copy(softmax(data, 50'257), "12.2", 0.65);  // most of such a row is read twice
  softmax(bench.data(64'064), 1001);
  against_copy(
      bench.compare(layer_norm_job, "layer norm of rows of 4096", layer_norm_in_rows(data, 4096)),
      "12.3", 0.9);

  bench.sweep("softmax of rows of 1024, beside a copy",
              {"12.2", softmax_job, [](Data cells) { return softmax_of(in_rows(cells, 1024)); }},
              {"copy", copy_job, plain_copy}, 1 << 24);
}

// With --size, the length is cut so that there are at most that many scores.
template <typename T>
static void bench_attention(Bench& bench, unsigned heads, unsigned length, unsigned head_size,
                            bool causal = false) {
  Data data = bench.data(size_t{heads} * length * length);
  length = std::clamp<double>(std::sqrt(static_cast<double>(data.size) / heads), 1, length);
  const std::string label = fmt::format("{}, {} x {} x {}{}", attention_job<T>, heads, length,
                                        head_size, causal ? ", causal" : "");
  bench.compare(
      attention_job<T>, label,
      attention_of<T>(random_heads({heads, length, length, head_size, causal}, data.random)));
}

void bench_chapter(Bench& bench) {
  bench_rows(bench);
  bench_attention<float>(bench, 64, 1024, 64);
  bench_attention<Half>(bench, 64, 1024, 64);
  bench_attention<Half>(bench, 64, 4096, 64);
  bench_attention<Half>(bench, 64, 4096, 64, true);
  bench_attention<Half>(bench, 12, 197, 80);
}
