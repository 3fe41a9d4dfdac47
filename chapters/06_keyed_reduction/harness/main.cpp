#include <climits>

#include "harness/chapter/chapter.hpp"
#include "problems.hpp"
#include "user_tables.hpp"

using namespace course;

static NumberedRows input_rows(Run& run) {
  if (run.has_input()) {
    const std::string key_column = run.options().required("--key");
    return read_rows(run.table(), key_column, run.options().required("--value"));
  }
  Rows rows = run.is_example() ? example_rows : unsorted_rows(run.size(), 1024, run.random());
  return number_keys({rows.keys.begin(), rows.keys.end()}, std::move(rows.values));
}

static Counts input_counts(Run& run, const NumberedRows& input) {
  if (const auto path = run.options().find("--counts")) {
    return read_counts(run.open(*path), input);
  }
  if (run.is_example()) {  // its two tables hold the same keys, so they get the same numbers
    return {{0, 1, 2}, example_counts.values};
  }
  return run.has_input() ? Counts{} : random_counts(input.key_of_number.size(), run.random());
}

static int min_count_of(const Run& run) {
  const sys::Options& options = run.options();
  if (run.has_input() && options.has("--counts") != options.has("--min-count")) {
    throw sys::UsageError(
        "--counts and --min-count go together: give both, or neither to keep every key");
  }
  const uint64_t min_count =
      options.count("--min-count").value_or(run.is_example() ? example_min_count : 0);
  if (min_count > INT_MAX) throw sys::UsageError(fmt::format("--min-count is above {}", INT_MAX));
  return static_cast<int>(min_count);
}

// Names may hold spaces, so people get one a line, each beside its sum.
static void report_names(Run& run, const NumberedRows& input, std::span<const int> numbers,
                         std::span<const double> sums) {
  std::vector<std::vector<std::string>> lines = {{"key", "sum"}};
  std::string json_keys;
  std::string json_values;
  for (size_t place = 0; place < numbers.size(); ++place) {
    const std::string& name = input.name_of_number[numbers[place]];
    lines.push_back({shown_name(name), number_text(sums[place])});
    json_keys += (place == 0 ? "" : ", ") + json_name(name);
    json_values += (place == 0 ? "" : ", ") + json_number(sums[place]);
  }
  run.out() << sys::aligned_table(lines, 1);
  run.result_json("keys", '[' + json_keys + ']');
  run.result_json("values", '[' + json_values + ']');
}

static void report_table(Run& run, const NumberedRows& input, std::span<const int> numbers,
                         std::span<const double> sums) {
  if (input.has_names()) return report_names(run, input, numbers, sums);
  std::vector<int64_t> keys;
  for (const int number : numbers) keys.push_back(input.key_of_number[number]);
  run.result("keys", std::span<const int64_t>(keys));
  run.result("values", sums.first(keys.size()));
}

static void run_entropy(Run& run, const NumberedRows& input) {
  const std::vector<double>& values = input.rows.values;
  const auto negative = std::ranges::find_if(values, [](double value) { return value < 0; });
  if (negative != values.end()) {
    throw InputError(fmt::format("{}: {} has no logarithm. --entropy needs values of 0 or more.",
                                 run.table().place(negative - values.begin()),
                                 number_text(*negative)));
  }
  const int min_count = min_count_of(run);
  run.out() << "The sum of v * log10(v) for each key whose count is at least " << min_count
            << ".\n";
  const auto outputs =
      run.solve(entropy_job, entropy_of(sorted_by_key(input.rows, input.key_of_number.size()),
                                        input_counts(run, input), min_count));
  if (!outputs) return;
  report_table(run, input,
               outputs->array<int>("kept_keys").first(outputs->value<size_t>("kept_count")),
               outputs->array<double>("sums"));
}

// Step 4 gets the rows sorted. Its sums are the ones reported, because they are repeatable.
static std::optional<Outputs> solve_sums(Run& run, const NumberedRows& input) {
  const size_t key_count = input.key_of_number.size();
  run.solve(sums_job, sums_of(input.rows, key_count));
  return run.solve(runs_job, runs_of(sorted_by_key(input.rows, key_count)));
}

static void run_chapter(Run& run) {
  const sys::Options& options = run.options();
  const bool entropy = options.has("--entropy") || run.is_example();
  for (const std::string option : {"--counts", "--min-count"}) {
    if (options.has(option) && !entropy) throw sys::UsageError(option + " needs --entropy");
  }
  const NumberedRows input = input_rows(run);
  run.show_example("keys:  ", example_rows.keys);
  run.show_example("values:", example_rows.values);
  if (entropy) run_entropy(run, input);
  if (options.has("--entropy")) return;

  const auto outputs = solve_sums(run, input);
  if (!outputs) return;
  const auto sums = outputs->array<double>("run_sums");
  if (entropy) {
    run.out() << "Steps 2 to 4 add the plain values of each key: " << list_text(sums) << '\n';
  } else {
    report_table(run, input, outputs->array<int>("run_keys"), sums);
  }
}

int main(int argc, char** argv) {
  return chapter_main(
      argc, argv,
      {.question = "one result per key",
       .options = {{"--key", "COLUMN",
                    "The keys, integers or names: a header name, or a number from 1"},
                   {"--value", "COLUMN", "The values to add up"},
                   {"--entropy", "", "Add v * log10(v) instead of v"},
                   {"--counts", "FILE", "With --entropy: a table of keys and their counts"},
                   {"--min-count", "N", "With --entropy: keep the keys whose count is N or more"}},
       .run = run_chapter,
       .device_bytes_per_value = 112,
       .emulator_limit = size_t{1} << 23,
       .most_checked = size_t{1} << 17});
}
