#include <iostream>

#include "harness/chapter/chapter.hpp"
#include "harness/chapter/matrix_files.hpp"
#include "harness/half.hpp"
#include "problems.hpp"

using namespace course;

// The multiply-adds that the emulator makes for a step with tiles of 128 x 128.
static double work_in_tiles(Shape shape, size_t slab_depth) {
  const auto whole = [](size_t size, size_t tile) {
    return std::ceil(static_cast<double>(size) / static_cast<double>(tile)) *
           static_cast<double>(tile);
  };
  return whole(shape.rows, 128) * whole(std::max<size_t>(shape.depth, 1), slab_depth) *
         whole(shape.columns, 128);
}

constexpr double most_work_with_hooks = 0x1p22;
constexpr double most_emulated_float_work = 0x1p33;
constexpr double most_emulated_half_work = 0x1p29;

static void refuse_too_large(const Run& run, Shape shape) {
  constexpr size_t largest_size = size_t{1} << 30;
  const bool fits = std::max({shape.rows, shape.depth, shape.columns}) <= largest_size &&
                    shape.rows * shape.columns <= run.limit().rows;
  if (fits && (run.on_gpu() || work_in_tiles(shape, 8) <= most_emulated_float_work)) return;
  throw InputError(fmt::format("{0} x {1} times {1} x {2} is too large a product. {3}", shape.rows,
                               shape.depth, shape.columns, run.limit().reason));
}

// Empty if the steps in half precision can run.
static std::string obstacle_to_half(const Run& run, Shape shape, const FloatMatrix& a,
                                    const FloatMatrix& b) {
  const auto overflows = [](float value) {
    return std::isfinite(value) && std::abs(value) > Half::largest;
  };
  if (std::ranges::any_of(a.values, overflows) || std::ranges::any_of(b.values, overflows)) {
    return "a half holds no value beyond 65504";
  }
  if (!run.on_gpu() && work_in_tiles(shape, 64) > most_emulated_half_work) {
    return "the emulator's tensor cores are too slow for a product this large";
  }
  return "";
}

// The result is that of the steps in float. The others multiply rounded copies.
static void multiply(Run& run, const MatrixFiles& files, const FloatMatrix& a,
                     const FloatMatrix& b) {
  const Shape shape = {a.rows, a.columns, b.columns};
  refuse_too_large(run, shape);
  if (work_in_tiles(shape, 64) > most_work_with_hooks && !run.options().has("--all-checks")) {
    run.field().most_checked = 0;
  }
  show_example_matrix(run, "A:", a.values, a.columns);
  show_example_matrix(run, "B:", b.values, b.columns);
  const auto outputs = run.solve(float_job, product_of(float_job, shape, a.values, b.values));
  if (outputs) show_example_matrix(run, "A * B:", outputs->array<float>("c"), b.columns);

  if (const std::string obstacle = obstacle_to_half(run, shape, a, b); obstacle.empty()) {
    run.solve_beside(half_job, product_of(half_job, shape, a.values, b.values));
  } else {
    std::cerr << "note: the steps in half precision are left out, since " << obstacle << ".\n";
  }

  MatrixFormat format = a.format;
  format.header = b.format.header;  // C's columns are B's
  format.is_vector = a.format.is_vector || b.format.is_vector;
  files.report(outputs, "c", shape.rows, shape.columns, format);
}

static void run_chapter(Run& run) {
  const MatrixFiles files(run, {"--other"});
  if (run.is_example()) {
    return multiply(run, files, {2, 3, {1, 2, 3, 4, 5, 6}}, {3, 2, {7, 8, 9, 10, 11, 12}});
  }
  if (!run.has_input()) {
    const size_t side = std::lround(std::sqrt(run.size()));
    const FloatMatrix a = {side, side, run.random().values(side * side, -1.0f, 1.0f)};
    return multiply(run, files, a, {side, side, run.random().values(side * side, -1.0f, 1.0f)});
  }

  if (!run.options().has("--other")) {
    throw sys::UsageError("--input is the matrix on the left, so it needs --other for the right");
  }
  const FloatMatrix a = files.read("--input", VectorAs::row);
  const FloatMatrix b = files.read("--other");
  if (a.columns != b.rows) {
    throw InputError(fmt::format(
        "{} is {} and {} is {}, but the first must have as many columns as the second has rows",
        run.input_path(), a.shape(), run.options().text("--other"), b.shape()));
  }
  multiply(run, files, a, b);
}

int main(int argc, char** argv) {
  return chapter_main(argc, argv,
                      {.question = "the product of two matrices",
                       .options = {{"--other", "FILE", "The matrix on the right of --input"},
                                   {"--output", "FILE", "Write the product, in --input's format"}},
                       .run = run_chapter,
                       .device_bytes_per_value = 6 * sizeof(float)});
}
