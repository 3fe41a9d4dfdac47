#include "harness/chapter/chapter.hpp"
#include "problems.hpp"

using namespace course;

// The array to compare `values` with, or null if there is none.
static Floats other_array(Run& run, const std::vector<float>& values) {
  if (run.is_example()) return share(example_other);
  if (!run.has_input()) {
    std::vector<float> other = values;
    if (!other.empty()) other[run.random().below(other.size())] += 1;
    return share(std::move(other));
  }
  if (!run.options().has("--other")) return nullptr;
  Floats other = share(run.column<float>("--other"));
  if (other->size() != values.size()) {
    throw sys::UsageError(fmt::format(
        "--other has {} values, to be compared with {}. Name the first column with --column.",
        other->size(), values.size()));
  }
  return other;
}

static void run_chapter(Run& run) {
  const Floats values = share(run.values(example_values, -1e6f, 1e6f));
  const Floats other = other_array(run, *values);
  run.show_example("values:", example_values);
  run.show_example("other: ", example_other);

  run.solve(reduce_job, reduction_of(values, Operator::max));
  if (const auto outputs = run.solve(argmax_job, argmax_of(values))) {
    run.result("max", outputs->value<float>("maximum"));
    run.result_index("index", outputs->value<size_t>("index"));
  }
  run.solve(maximum_job, maximum_of(values));
  if (!other) return;
  if (const auto outputs = run.solve(compare_job, comparison_of(values, other))) {
    run.result_index("first_difference", outputs->value<size_t>("first_difference"));
    run.result("sign", outputs->value<int>("sign"));
  }
}

int main(int argc, char** argv) {
  return chapter_main(
      argc, argv,
      {.question = "where the largest value is, and where two arrays first differ",
       .options = {column_option, {"--other", "COLUMN", "A second column to compare it with"}},
       .run = run_chapter,
       .device_bytes_per_value = 3 * sizeof(float)});
}
