#include "harness/chapter/chapter.hpp"
#include "problems.hpp"
#include "reference.hpp"

using namespace course;

void bench_chapter(Bench& bench);

static void print_phases(std::ostream& out, std::vector<float> values) {
  out << "values:  " << list_text<float>(values)
      << "\nIn blocks of four, as the lesson traces it:\n";
  for (int phase = 1; values.size() > 1; ++phase) {
    values = block_maxima(values, 4);
    out << "phase " << phase << ": " << list_text<float>(values) << '\n';
  }
}

static void run_chapter(Run& run) {
  std::vector<float> values = run.has_input()    ? run.column<float>()
                              : run.is_example() ? example_values
                                                 : run.random().values(run.size(), -1e6f, 1e6f);
  if (run.is_example()) print_phases(run.out(), values);
  if (const auto outputs = run.solve(maximum_job, maximum_of(std::move(values)))) {
    run.result("max", outputs->value<float>("maximum"));
  }
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "the largest value of an array",
                       .options = {column_option},
                       .run = run_chapter,
                       .bench = bench_chapter,
                       .device_bytes_per_value = 2 * sizeof(float)});
}
