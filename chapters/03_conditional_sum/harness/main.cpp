#include <cfloat>
#include <iostream>

#include "harness/chapter/chapter.hpp"
#include "problems.hpp"

using namespace course;

static Selection chosen_selection(const Run& run) {
  const auto offset = run.options().count("--offset");
  const auto stride = run.options().count("--stride");
  const auto above = run.options().number("--above");
  if (run.is_example() && !offset && !stride && !above) return example_selection;

  if (stride == 0u) throw sys::UsageError("--stride must be at least 1");
  if (above && !std::isinf(*above) && !(std::abs(*above) <= FLT_MAX)) {
    throw sys::UsageError("--above takes a number that fits a float, not " + number_text(*above));
  }
  // Rounded like the values, so that a cell of 0.1 is not above a threshold of 0.1.
  return {offset.value_or(0), stride.value_or(1), static_cast<float>(above.value_or(-INFINITY))};
}

// A user who gave no threshold expects every selected value to count.
static void note_values_above_nothing(const std::vector<float>& values, Selection selection) {
  size_t left_out = 0;
  for (size_t index = selection.offset; index < values.size(); ++index) {
    left_out += !(values[index] > -INFINITY) && (index - selection.offset) % selection.stride == 0;
  }
  if (left_out > 0)
    std::cerr << "note: NaN and -inf are left out of the sum: " << left_out << " here\n";
}

static void run_chapter(Run& run) {
  const Selection selection = chosen_selection(run);
  const Floats values = share(run.values(example_values, -1.0f, 1.0f));
  if (!run.options().has("--above")) note_values_above_nothing(*values, selection);
  run.show_example("values:", example_values);
  run.out() << "offset " << selection.offset << ", stride " << selection.stride << ", above "
            << number_text(selection.threshold) << " (step 3.1 takes only the threshold)\n";

  run.solve(sum_above_job, sum_above_of(values, selection.threshold));
  if (const auto outputs = run.solve(strided_sum_job, strided_sum_of(values, selection))) {
    run.result("sum", outputs->value<double>("sum"));
  }
}

int main(int argc, char** argv) {
  return chapter_main(
      argc, argv,
      {.question = "the sum of only some elements",
       .options = {column_option,
                   {"--offset", "N", "The first element to take, counted from 0 (default 0)"},
                   {"--stride", "N", "Take every Nth element from there (default 1)"},
                   {"--above", "X", "Add only values greater than X (default: all)"}},
       .run = run_chapter,
       .device_bytes_per_value = sizeof(float)});
}
