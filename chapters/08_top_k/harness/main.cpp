#include "harness/chapter/chapter.hpp"
#include "problems.hpp"

using namespace course;

constexpr size_t default_k = 10;

// Whether step 2's k passes take seconds at most.
static bool is_small(size_t k, size_t count, bool on_gpu) {
  constexpr size_t most_rounds = 1024;
  const size_t most_reads = size_t{1} << (on_gpu ? 35 : 24);
  const size_t rounds = std::min(k, count);
  return rounds <= most_rounds && rounds * count <= most_reads;
}

static void run_chapter(Run& run) {
  const size_t k = run.options().count("--k").value_or(run.is_example() ? example_k : default_k);
  const Shared<float> values = share(run.values(example_values, -1e6f, 1e6f));
  run.show_example(fmt::format("The top {} of", k), example_values);

  const bool small = is_small(k, values->size(), run.on_gpu());
  if (!small)
    run.out() << "Step 8.2 is left out: it would read the values once for each of the k.\n";
  if (const auto outputs = run.solve(small ? small_k_job : large_k_job, top_k_of(values, k))) {
    const size_t found = outputs->value<size_t>("found");
    run.result("indices", outputs->array<unsigned>("indices").first(found));
    run.result("values", outputs->array<float>("top_values").first(found));
  }
}

int main(int argc, char** argv) {
  return chapter_main(
      argc, argv,
      {.question = "the N largest values, and the Nth",
       .options = {column_option,
                   {"--k", "N", "How many values to find (10, or 3 in the example)"}},
       .run = run_chapter,
       .device_bytes_per_value = 56,
       .emulator_limit = size_t{1} << 23});
}
