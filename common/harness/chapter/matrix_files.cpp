#include "harness/chapter/matrix_files.hpp"

#include <filesystem>
#include <iostream>

namespace course {

static void refuse_replacing(const Run& run, const std::string& option, const std::string& output) {
  const std::string input = run.options().text(option);
  std::error_code missing;
  if (std::filesystem::equivalent(output, input == "-" ? "/dev/stdin" : input, missing) &&
      std::filesystem::is_regular_file(output)) {
    throw sys::UsageError(
        fmt::format("--output is the {} file, which would be lost. Name another.", option));
  }
}

MatrixFiles::MatrixFiles(Run& run, const std::vector<std::string>& other_inputs)
    : run_(run), output_(run.options().find("--output")) {
  for (const std::string& option : other_inputs) {
    if (!run.options().has(option)) continue;
    if (!run.has_input()) throw sys::UsageError(option + " needs --input");
    if (run.input_path() == "-" && run.options().text(option) == "-")
      throw sys::UsageError("only one of --input and " + option + " can be standard input");
    if (output_) refuse_replacing(run, option, *output_);
  }
  if (!output_) return;
  if (!run.has_input()) throw sys::UsageError("--output needs --input, whose format it takes");
  if (output_->empty() || *output_ == "-")
    throw sys::UsageError("--output needs a file: standard output has the report");
  refuse_replacing(run, "--input", *output_);
}

FloatMatrix MatrixFiles::read(const std::string& option, VectorAs vector_as) const {
  FloatMatrix matrix = run_.open(run_.options().required(option)).whole_matrix();
  if (matrix.format.is_vector && vector_as == VectorAs::row) std::swap(matrix.rows, matrix.columns);
  return matrix;
}

void MatrixFiles::report(const std::optional<Outputs>& outputs, const std::string& name,
                         size_t rows, size_t columns, const MatrixFormat& format) const {
  if (!outputs) {
    if (output_) std::cerr << *output_ << " is not written: that takes a right answer.\n";
    return;
  }
  run_.result("rows", rows);
  run_.result("columns", columns);
  if (!output_) return;
  write_matrix(*output_, rows, columns, outputs->array<float>(name), format);
  if (output_->ends_with(".npy") != format.is_npy) {
    std::cerr << *output_ << ": note: this is " << (format.is_npy ? "a .npy array" : "a text table")
              << ", as the input is.\n";
  }
  run_.out() << "Wrote a matrix of " << rows << " x " << columns << " to " << *output_ << ".\n";
}

void show_example_matrix(Run& run, const std::string& label, std::span<const float> values,
                         size_t columns) {
  if (!run.is_example()) return;
  std::vector<std::vector<std::string>> cells;
  for (size_t index = 0; index < values.size(); ++index) {
    if (index % columns == 0) cells.push_back({""});  // an empty first cell indents the row
    cells.back().push_back(number_text(values[index]));
  }
  run.out() << label << '\n' << aligned_table(cells, 0);
}

}  // namespace course
