#include "harness/chapter/chapter.hpp"
#include "problems.hpp"

using namespace course;

// What is added to the values: 10, 20, 30 and so on.
static std::vector<float> tens(size_t count) {
  std::vector<float> values(count);
  for (size_t index = 0; index < count; ++index)
    values[index] = static_cast<float>(10 * (index + 1));
  return values;
}

static void run_chapter(Run& run) {
  const std::vector<float> values = run.values(example_values, 0.0f, 10.0f);
  const std::vector<float> right = tens(values.size());
  run.show_example("values:", values);
  run.out() << "The steps add 10, 20, 30, ... to the values, flip them as a nearly square image,\n"
            << "reverse their tiles, and count those above " << example_threshold << ".\n";

  const auto solve = [&](const std::string& job, const Problem& problem, const std::string& name) {
    if (const auto outputs = run.solve(job, problem)) run.result(name, outputs->array<float>(name));
  };
  solve(add_job, sums_of(values, right), "sums");
  run.solve(host_add_job, host_sums_of(values, right, 256));
  solve(flip_job, square_flip_of(values), "flipped");
  solve(reverse_job, reversal_of(values), "reversed");
  if (const auto outputs = run.solve(count_job, count_of(values, example_threshold))) {
    run.result("above", outputs->value<uint64_t>("total"));
  }
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "sums, a flipped image, reversed tiles and a count",
                       .options = {column_option},
                       .run = run_chapter,
                       .device_bytes_per_value = 3 * sizeof(float)});
}
