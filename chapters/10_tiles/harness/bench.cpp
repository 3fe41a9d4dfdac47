#include "harness/chapter/bench.hpp"
#include "problems.hpp"

using namespace course;

// The time does not depend on the values, so a matrix repeats a prime number of them.
static Image matrix_of(size_t rows, size_t columns) {
  const size_t count = std::min<size_t>(rows * columns, 1'000'003);
  return {rows, columns, share(Random(rows).values(count, 0.0f, 1.0f))};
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

void bench_chapter(Bench& bench) {
  const size_t cells = std::max<size_t>(bench.data(size_t{8192} * 8192).size, 4);
  const auto side = static_cast<size_t>(std::sqrt(cells));
  const Image square = matrix_of(side, side);
  bench.target(bench.compare(transpose_job, label("transpose", square), transpose_of(square)),
               "10.3", "cublas", 1.0);
  const auto copy = compare_copy(bench, square).microseconds("copy");
  bench.target("10.5 against a copy: " + label("5x5 filter", square), copy,
               compare_filter(bench, square).microseconds("10.5"), 0.8);
  bench.compare(average_job, fmt::format("moving average of {} values, radius 2", square.size()),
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
}
