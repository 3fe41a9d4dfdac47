#include "harness/chapter/chapter.hpp"
#include "problems.hpp"
#include "reference.hpp"

using namespace course;

static void show_example(Run& run) {
  run.show_example("values: ", example_values);
  run.out() << "In blocks of four, as the lesson traces it:\n";
  std::vector<float> maxima = example_values;
  for (int phase = 1; maxima.size() > 1; ++phase) {
    maxima = block_maxima(maxima, 4);
    run.show_example(fmt::format("phase {}:", phase), maxima);
  }
}

static void run_chapter(Run& run) {
  std::vector<float> values = run.values(example_values, -1e6f, 1e6f);
  if (run.is_example()) show_example(run);
  if (const auto outputs = run.solve(maximum_job, maximum_of(std::move(values)))) {
    run.result("max", outputs->value<float>("maximum"));
  }
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "the largest value of an array",
                       .options = {column_option},
                       .run = run_chapter,
                       .device_bytes_per_value = 2 * sizeof(float)});
}
