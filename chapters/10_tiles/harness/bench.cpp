#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

// A large matrix repeats a prime number of values, which saves the time to draw them.
static Image matrix_of(size_t rows, size_t columns, Distribution kind = Distribution::uniform) {
  Data data = {std::min<size_t>(rows * columns, 1'000'003), kind, Random(rows)};
  return {rows, columns, share(data.values(0.0f, 1.0f))};
}

static std::string label(const char* job, const Image& matrix) {
  return fmt::format("{} of {} x {}", job, matrix.rows, matrix.columns);
}

static const Comparison& compare_filter(Bench& bench, const Image& image) {
  return bench.compare(filter_job, label("5x5 filter", image), filtered_by(image, blur_weights()));
}

static const Comparison& compare_copy(Bench& bench, const Image& matrix) {
  return bench.compare(copy_job, label("copy", matrix), copy_of(matrix));
}

// With an `unevenness` of 1, the rows of neither the matrix nor its transpose are aligned.
static void sweep_squares(Bench& bench, const std::string& shapes, size_t unevenness) {
  constexpr size_t largest = size_t{1} << 26;
  const auto matrix = [=](const Data& data) {
    const auto side = static_cast<size_t>(std::sqrt(data.size));
    return matrix_of(side - unevenness, side + unevenness, data.distribution);
  };
  const auto transpose = [=](Data data) { return transpose_of(matrix(data)); };
  const auto filter = [=](Data data) { return filtered_by(matrix(data), blur_weights()); };
  const auto copy = [=](Data data) { return copy_of(matrix(data)); };
  bench.headline("transpose");
  bench.sweep("transpose of " + shapes, {"10.3", transpose_job, transpose}, {"cublas"}, largest);
  bench.headline("5x5 filter against a copy");
  bench.sweep("5x5 filter of " + shapes + ", beside a copy", {"10.5", filter_job, filter},
              {"copy", copy_job, copy}, largest);
}

void bench_chapter(Bench& bench) {
  const size_t cells = std::max<size_t>(bench.data(size_t{8192} * 8192).size, 4);
  const auto side = static_cast<size_t>(std::sqrt(cells));
  const Image square = matrix_of(side, side);
  bench.target(bench.compare(transpose_job, label("transpose", square), transpose_of(square)),
               "10.3", "cublas", 1.0);
  const auto copy = compare_copy(bench, square).microseconds("copy");
  bench.target("10.5 against a copy: " + label("5x5 filter", square), copy,
               compare_filter(bench, square).microseconds("10.5"), 0.8);
  bench.compare(average_job, "moving average, radius 2",
                averages_of(matrix_of(1, square.size()), 2));

  // Rows that are not aligned, small matrices, and a thin one.
  const Image odd = matrix_of(side / 2 + 1, side - 1);
  const Image small = matrix_of(std::min<size_t>(side, 256), std::min<size_t>(side, 256));
  for (const Image& matrix : {odd, small, matrix_of(cells / 16, 3)}) {
    bench.compare(transpose_job, label("transpose", matrix), transpose_of(matrix));
  }
  for (const Image& image : {odd, small}) {
    compare_copy(bench, image);
    compare_filter(bench, image);
  }

  sweep_squares(bench, "squares", 0);
  sweep_squares(bench, "odd shapes", 1);
}
