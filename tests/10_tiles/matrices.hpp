// The matrices that chapter 10's cases are made of. A case's size is a number of cells.
#pragma once

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "problems.hpp"

// Makes a problem for a matrix of this shape.
using OnShape = std::function<course::Problem(size_t rows, size_t columns, course::Random& random)>;

// Whole numbers, which are easy to follow in a message.
inline Image whole_numbers(size_t rows, size_t columns, course::Random& random) {
  const size_t cells = rows * columns;
  const std::vector<int> drawn = random.values<int>(cells, 1, cells < 100 ? 99 : 999'999);
  return {rows, columns, course::share(std::vector<float>(drawn.begin(), drawn.end()))};
}

inline course::MakeProblem with_columns(size_t columns, const OnShape& make) {
  return
      [=](size_t cells, course::Random& random) { return make(cells / columns, columns, random); };
}

inline course::MakeProblem with_rows(size_t rows, const OnShape& make) {
  return [=](size_t cells, course::Random& random) { return make(rows, cells / rows, random); };
}

inline course::MakeProblem square(const OnShape& make) {
  return [=](size_t cells, course::Random& random) {
    const auto side = static_cast<size_t>(std::sqrt(cells));
    return make(side, side, random);
  };
}

inline void check_shapes(const std::string& job, course::Sizes rows, size_t columns,
                         const OnShape& make) {
  for (size_t& size : rows) size *= columns;
  course::check(job, rows, with_columns(columns, make));
}

inline void check_empty_shapes(const std::string& job, const OnShape& make) {
  course::check(job, {0}, square(make));
  course::check(job, {0}, with_columns(5, make));
  course::check(job, {0}, with_rows(5, make));
}

// Each side is below, at and above the usual sizes of tiles, and is a multiple of 4 or not.
inline void check_every_shape(const std::string& job, const OnShape& make) {
  for (const size_t columns : {1, 2, 3, 4}) check_shapes(job, {1, 2, 3, 4, 33, 260}, columns, make);
  for (const size_t columns : {31, 32, 33}) check_shapes(job, {1, 6, 32, 35}, columns, make);
  for (const size_t columns : {64, 66, 68}) check_shapes(job, {4, 63, 64, 68}, columns, make);
  check_shapes(job, {1, 2, 4, 36}, 260, make);
  check_shapes(job, {67}, 131, make);
  check_shapes(job, {132}, 136, make);
}

// Each of the two pointers misses a 16-byte boundary while the other does not, and then both.
inline const std::vector<Placements> misplacements = {{.input = {.offset = 1}},
                                                      {.input = {.offset = 2}},
                                                      {.output = {.offset = 2}},
                                                      {.output = {.offset = 3}},
                                                      {{.offset = 3}, {.offset = 1}}};

// A grid whose y direction counts tiles of this side needs more than its 65,535 blocks.
constexpr size_t beyond_grid_y(size_t tile_side) { return 65'535 * tile_side + 4; }
