// The files of a chapter that takes whole matrices and gives one. docs/input.md has the rules.
//
//   MatrixFiles files(run, {"--other"});
//   const FloatMatrix left = files.read("--input");  // if run.has_input()
//   ...
//   files.report(run.solve(job, problem), "product", rows, columns, format);
#pragma once

#include "harness/chapter/run.hpp"

namespace course {

// What a NumPy array of one dimension stands for.
enum class VectorAs : uint8_t { column, row };

class MatrixFiles {
 public:
  // `other_inputs` are the chapter's options that name a matrix beside --input. Refuses them and
  // --output without --input, and an --output that would replace an input.
  explicit MatrixFiles(Run& run, const std::vector<std::string>& other_inputs = {});

  FloatMatrix read(const std::string& option, VectorAs vector_as = VectorAs::column) const;

  // Gives the result's shape as the keys `rows` and `columns`, and writes the floats of the output
  // `name` to --output, if that was given. `format` is the input's; clear or replace its header if
  // the result's columns are not the input's.
  void report(const std::optional<Outputs>& outputs, const std::string& name, size_t rows,
              size_t columns, const MatrixFormat& format) const;

 private:
  Run& run_;
  std::optional<std::string> output_;
};

// A matrix of the worked example, with its label above it. Any other input is not shown.
void show_example_matrix(Run& run, const std::string& label, std::span<const float> values,
                         size_t columns);

}  // namespace course
