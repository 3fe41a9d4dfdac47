// Chapter 10's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "base/parallel.hpp"
#include "harness/problem.hpp"
#include "reference.hpp"

inline const std::string transpose_job = "transpose";
inline const std::string average_job = "average";
inline const std::string filter_job = "filter";
inline const std::string copy_job = "copy";

// Where a problem's input and its output lie.
struct Placements {
  course::Placement input = {};
  course::Placement output = {};
};

course::Problem transpose_of(const Image& matrix, Placements placements = {});
course::Problem copy_of(const Image& matrix, Placements placements = {});
course::Problem averages_of(const Image& line, unsigned radius, Placements placements = {});
course::Problem filtered_by(const Image& image, const std::vector<float>& weights,
                            Placements placements = {});

// The weights of a blur: (1 4 6 4 1) times itself, over 256.
std::vector<float> blur_weights();

// The start of a problem: the arguments `name`, rows and columns.
course::Problem problem_on(const std::string& name, const Image& image,
                           course::Placement placement);

struct ExpectedCell {
  double value;
  double tolerance = 0;
};

// Visits every index of an output. Of more than 2^28 it takes a sample, which includes the last.
template <typename Visit>
void for_each_checked(size_t count, const Visit& visit) {
  const size_t stride = count > size_t{1} << 28 ? 1009 : 1;
  const auto visit_between = [&](size_t first, size_t end) {
    for (size_t index = first + (end - first - 1) % stride; index < end; index += stride)
      visit(index);
  };
  if (count <= size_t{1} << 23) return visit_between(0, count);
  constexpr size_t pieces = 64;  // a benchmark's output is worth all cores
  sys::in_parallel(pieces, 0, [&](size_t piece) {
    visit_between(count * piece / pieces, count * (piece + 1) / pieces);
  });
}

// Compares an output with expected_at(row, column), and names a wrong cell by its row and column.
template <typename T, typename ExpectedAt>
void expect_cells(const course::Outputs& outputs, const std::string& name, size_t rows,
                  size_t columns, const ExpectedAt& expected_at) {
  const std::span<const T> actual = outputs.array<T>(name);
  for_each_checked(rows * columns, [&](size_t index) {
    const size_t row = index / columns;
    const size_t column = index % columns;
    const ExpectedCell expected = expected_at(row, column);
    if (course::matches<double>(expected.value, actual[index], expected.tolerance)) return;
    const std::string cell = fmt::format("{}, row {}, column {}", name, row, column);
    // A value that was only moved is shown with the digits of its own type.
    if (expected.tolerance == 0) course::expect_equal<T>(cell, expected.value, actual[index]);
    course::expect_near(cell, expected.value, actual[index], expected.tolerance);
  });
}
