#include <cfloat>

#include "harness/chapter/chapter.hpp"
#include "harness/chapter/matrix_files.hpp"
#include "problems.hpp"

using namespace course;

static Image image_of(FloatMatrix& matrix) {
  return {matrix.rows, matrix.columns, share(std::move(matrix.values))};
}

static bool is_finite(float value) { return std::isfinite(value); }

// A smaller filter goes into the middle of the 5 x 5, with zeros round it.
static std::vector<float> weights_from(const FloatMatrix& filter, const std::string& path) {
  const auto fits = [](size_t side) { return side % 2 == 1 && side <= filter_size; };
  if (!fits(filter.rows) || !fits(filter.columns)) {
    refuse_input(path, "the filter is {}, but must be 5 x 5, or smaller with odd sides.",
                 filter.shape());
  }
  if (!std::ranges::all_of(filter.values, is_finite)) {
    refuse_input(path, "a weight is nan or inf. Give finite numbers.");
  }
  std::vector<float> weights(size_t{filter_size} * filter_size);
  for (size_t index = 0; index < filter.values.size(); ++index) {
    const size_t row = index / filter.columns + (filter_size - filter.rows) / 2;
    const size_t column = index % filter.columns + (filter_size - filter.columns) / 2;
    weights[row * filter_size + column] = filter.values[index];
  }
  return weights;
}

static void refuse_what_floats_spoil(const FloatMatrix& image, const FloatMatrix& filter,
                                     const std::string& path) {
  if (filter.values.size() < size_t{filter_size} * filter_size &&
      !std::ranges::all_of(image.values, is_finite)) {
    refuse_input(
        path,
        "a cell is nan or inf. It would spoil 5 x 5 outputs, though the filter is only {}, "
        "since 0 times it is nan. Replace it.",
        filter.shape());
  }
  double gain = 0;
  for (const float weight : filter.values) gain += std::abs(weight);
  for (const float cell : image.values) {
    if (!is_finite(cell) || gain * std::abs(cell) < FLT_MAX / 2) continue;
    refuse_input(path, "with these weights, {} could overflow a float. Scale the values down.",
                 cell);
  }
}

static void run_on_files(Run& run, const MatrixFiles& files) {
  FloatMatrix matrix = files.read("--input");
  if (!run.options().has("--filter")) {
    matrix.format.header.clear();  // it names what become the rows
    matrix.format.is_vector = false;
    files.report(run.solve(transpose_job, transpose_of(image_of(matrix))), "transposed",
                 matrix.columns, matrix.rows, matrix.format);
    return;
  }
  const FloatMatrix filter = files.read("--filter");
  const std::vector<float> weights = weights_from(filter, run.options().text("--filter"));
  refuse_what_floats_spoil(matrix, filter, run.input_path());
  files.report(run.solve(filter_job, filtered_by(image_of(matrix), weights)), "filtered",
               matrix.rows, matrix.columns, matrix.format);
}

// --size counts cells. The matrix is the most nearly square one that has no more.
static Image generated(Run& run) {
  if (run.is_example()) return {2, 3, share<float>({1, 2, 3, 4, 5, 6})};
  const auto rows = static_cast<size_t>(std::sqrt(run.size()));
  const size_t columns = rows == 0 ? 0 : run.size() / rows;
  return {rows, columns, share(run.random().values(rows * columns, 0.0f, 1.0f))};
}

static void run_chapter(Run& run) {
  const MatrixFiles files(run, {"--filter"});
  if (run.has_input()) return run_on_files(run, files);

  const Image matrix = generated(run);
  show_example_matrix(run, "matrix:", *matrix.values, matrix.columns);
  const auto transposed = run.solve(transpose_job, transpose_of(matrix));
  if (transposed) {
    show_example_matrix(run, "transposed:", transposed->array<float>("transposed"), matrix.rows);
  }
  run.solve(average_job, averages_of({1, matrix.size(), matrix.values}, 1));
  run.solve(filter_job, filtered_by(matrix, blur_weights()));
  files.report(transposed, "transposed", matrix.columns, matrix.rows, {});
}

int main(int argc, char** argv) {
  return chapter_main(
      argc, argv,
      {.question = "the transpose of a matrix, or its filtered image,",
       .options = {{"--filter", "FILE", "Filter the matrix with these weights, at most 5 x 5"},
                   {"--output", "FILE", "Write the transposed or filtered matrix here"}},
       .run = run_chapter,
       .device_bytes_per_value = 3 * sizeof(float)});
}
