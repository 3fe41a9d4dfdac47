// One run of a chapter on one input.
#pragma once

#include <optional>
#include <ostream>

#include "harness/chapter/field.hpp"
#include "harness/chapter/settings.hpp"
#include "harness/estimate_table.hpp"
#include "harness/random.hpp"

namespace course {

// A number as JSON, which has no infinities and no NaN.
template <typename T>
std::string json_number(T value) {
  const std::string digits = number_text(value);
  return digits.ends_with("inf") || digits == "nan" ? '"' + digits + '"' : digits;
}

class Run {
 public:
  Run(const Settings& settings, Field& field, TableLimit limit);

  // The input is the user's file, generated data of size(), or else the lesson's example.
  bool has_input() const { return settings_.input.has_value(); }
  bool is_example() const { return !settings_.input && !settings_.size; }
  std::string input_path() const { return settings_.input.value_or(""); }
  size_t size() const { return settings_.size.value_or(0); }
  Random& random() { return random_; }
  const sys::Options& options() const { return settings_.given; }

  const TableLimit& limit() const { return limit_; }
  Table open(const std::string& path) const { return {path, limit_, settings_.format}; }
  const Table& table();  // --input, opened once

  // The column that an option such as --column names.
  template <typename T>
  std::vector<T> column(const std::string& option = "--column") {
    return table().column<T>(options().text(option), option);
  }

  // For when there is no file: the example, or size() values from `low` to `high`.
  template <typename T>
  std::vector<T> example_or_random(const std::vector<T>& example, T low, T high) {
    return is_example() ? example : random_.values(size(), low, high);
  }

  // The input of a chapter that takes one array, from whichever of the three was asked for.
  template <typename T>
  std::vector<T> values(const std::vector<T>& example, T low, T high) {
    return has_input() ? column<T>() : example_or_random(example, low, high);
  }

  bool on_gpu() const { return field_.device().backend() == Backend::gpu; }
  Field& field() { return field_; }

  // For people: silent with --json.
  std::ostream& out() { return out_; }

  // A line of the worked example. Any other input is not shown.
  template <typename T>
  void show_example(const std::string& label, const std::vector<T>& row) {
    if (is_example()) out_ << label << ' ' << list_text<T>(row) << '\n';
  }

  // Runs every step that does the job, checks it against the reference and adds it to the table.
  // Gives the outputs of the last step that was right, if one was.
  std::optional<Outputs> solve(const std::string& job, const Problem& problem);

  // The same, for a job that gives no part of the result, and so may stay unanswered.
  std::optional<Outputs> solve_beside(const std::string& job, const Problem& problem);

  // A key of the result. It is printed after the table, too.
  template <typename T>
  void result(const std::string& key, T value) {
    results_.push_back({key, json_number(value), number_text(value)});
  }
  template <typename T>
  void result(const std::string& key, std::span<const T> list) {
    std::string json;
    for (const T value : list) json += (json.empty() ? "" : ", ") + json_number(value);
    results_.push_back({key, '[' + json + ']', list_text(list, 40)});
  }
  // SIZE_MAX stands for no index.
  void result_index(const std::string& key, size_t index) {
    index == SIZE_MAX ? results_.push_back({key, "null", "none"}) : result(key, index);
  }
  void result_json(const std::string& key, const std::string& json) {
    results_.push_back({key, json, ""});
  }

  // Prints everything, and gives the exit status.
  int finish();

 private:
  struct Row {
    std::string job;
    Attempt attempt;
    std::optional<EstimateRow> estimate;
  };
  struct Result {
    std::string key;
    std::string json;
    std::string for_people;  // empty if it is only for programs
  };

  std::string table_text() const;
  std::string json_text() const;

  const Settings& settings_;
  Field& field_;
  TableLimit limit_;
  Random random_;
  std::ostream out_;
  std::optional<Table> table_;
  std::vector<Row> rows_;
  std::vector<Result> results_;
  bool unanswered_ = false;
};

}  // namespace course
