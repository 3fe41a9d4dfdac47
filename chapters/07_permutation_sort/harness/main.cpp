#include <filesystem>
#include <iostream>

#include "harness/chapter/chapter.hpp"
#include "problems.hpp"

using namespace course;

static std::vector<std::string> key_selectors(const std::string& list, const Table& table) {
  for (size_t column = 0; column < table.column_count(); ++column) {
    if (table.column_name(column) == list) return {list};  // a name may have a comma in it
  }
  std::vector<std::string> selectors(1);
  for (const char letter : list) {
    if (letter == ',') {
      selectors.emplace_back();
    } else {
      selectors.back() += letter;
    }
  }
  if (selectors.size() > 1 && std::ranges::count(selectors, "") > 0) {
    throw sys::UsageError(fmt::format("--key {} has a comma with no column beside it", list));
  }
  return selectors;
}

// A file's keys reach the device as ranks, which order text and numbers of any length exactly.
static KeyColumns read_keys(Run& run) {
  KeyColumns key_columns;
  for (const std::string& selector : key_selectors(run.options().text("--key"), run.table())) {
    const SortKeys keys = run.table().sort_keys(selector);
    key_columns.emplace_back(keys.ranks.begin(), keys.ranks.end());
  }
  return key_columns;
}

static void show_example(Run& run, const SortedKeys<float>& sorted) {
  const std::vector<float>& keys = *sorted.keys;
  std::vector<float> scattered(keys.size());
  for (size_t place = 0; place < keys.size(); ++place)
    scattered[(*sorted.order)[place]] = keys[place];
  run.show_example("keys:     ", keys);
  run.show_example("gathered: ", reference_gather(keys, *sorted.order));
  run.out() << "scattered: " << list_text<float>(scattered)
            << " (the same order, used the wrong way)\n";
}

// The steps that take a single key get the first. What they carry along is that key, or else
// generated columns: a file's own cells are moved as text, when it is written.
static void run_single_key_steps(Run& run, const std::vector<int>& keys) {
  const SortedKeys as_floats(std::vector<float>(keys.begin(), keys.end()));
  if (run.is_example()) show_example(run, as_floats);
  const bool generated = !run.has_input() && !run.is_example();
  const Columns columns =
      generated ? random_columns(12, keys.size(), run.random()) : Columns{*as_floats.keys};
  run.solve(table_job, table_sorted_by(as_floats, columns));
  run.solve(totals_job, totals_of(columns.front(), as_floats.order));
  run.solve(order_job<int>, order_of(SortedKeys(keys)));
}

static std::optional<std::string> output_path(const Run& run) {
  std::optional<std::string> output = run.options().find("--output");
  if (!output) return output;
  if (!run.has_input()) throw sys::UsageError("--output sorts a file, so it needs --input");
  if (*output == "-")
    throw sys::UsageError("--output needs a file: standard output has the report");
  std::error_code missing;
  if (std::filesystem::equivalent(*output, run.input_path(), missing)) {
    throw sys::UsageError("--output is the input file, whose order would be lost. Name another.");
  }
  return output;
}

static void run_chapter(Run& run) {
  const std::optional<std::string> output = output_path(run);
  KeyColumns key_columns =
      run.has_input() ? read_keys(run)
                      : KeyColumns{run.example_or_random(example_keys, INT32_MIN, INT32_MAX)};
  const size_t rows = key_columns.front().size();
  run_single_key_steps(run, key_columns.front());

  const auto outputs =
      run.solve(lexicographic_job, lexicographic_order_of(std::move(key_columns), rows));
  if (!outputs) {
    if (output) std::cerr << *output << " is not written: that takes step 7.6's answer.\n";
    return;
  }
  const std::span<const unsigned> order = outputs->array<unsigned>("order");
  run.result("order", order);
  if (output) {
    run.table().write_rows(order, *output);
    run.out() << "Wrote " << rows << " rows to " << *output << ".\n";
  }
}

int main(int argc, char** argv) {
  constexpr size_t columns_in_and_out = 2 * (12 + 1) * sizeof(float);
  return chapter_main(
      argc, argv,
      {.question = "the order of a table's rows",
       .options = {{"--key", "COLUMN[,COLUMN...]", "Sort by these; later ones break ties"},
                   {"--output", "FILE", "Write the sorted table here"}},
       .run = run_chapter,
       .device_bytes_per_value = scratch_bytes_per_row + columns_in_and_out,
       .emulator_limit = size_t{1} << 22,
       .most_checked = size_t{1} << 14});
}
