// What the cases of the steps, the parts and the exercises share.
#pragma once

#include "harness/judge/checks.hpp"
#include "harness/judge/values.hpp"
#include "problems.hpp"

using Values = course::MakeValues<float>;
using MakeForShape = std::function<course::Problem(Shape shape, course::Random& random)>;

// Small, so that a failure can be worked out by hand, and never 0, so that every term counts.
inline const Values digits = course::drawn_from<float>({1, 2, 3, 4, 5, 6, 7, 8, 9});
inline const Values fractions = course::uniform(-1.0f, 1.0f);

inline size_t longest_side(Shape shape) {
  return std::max({shape.rows, shape.depth, shape.columns});
}

// A case's size is its longest side. A failure is shrunk by cutting all sides to a smaller length.
inline course::MakeProblem cut_to_size(Shape shape, const MakeForShape& make) {
  return [=](size_t most, course::Random& random) {
    return make(
        {std::min(shape.rows, most), std::min(shape.depth, most), std::min(shape.columns, most)},
        random);
  };
}

inline void check_shapes(const std::string& job, const std::vector<Shape>& shapes,
                         const MakeForShape& make, course::Check how = course::check) {
  for (const Shape shape : shapes) how(job, {longest_side(shape)}, cut_to_size(shape, make));
}

inline void check_budget_on(const std::string& job, const std::string& name, Shape shape,
                            const MakeForShape& make) {
  course::check_budget(job, name, longest_side(shape), cut_to_size(shape, make));
}

inline const std::vector<Shape> small_shapes = {{1, 1, 1}, {2, 3, 4}, {1, 9, 1}, {19, 17, 18}};
inline const std::vector<Shape> empty_shapes = {{0, 0, 0}, {0, 3, 2}, {2, 3, 0}, {2, 0, 3}};
