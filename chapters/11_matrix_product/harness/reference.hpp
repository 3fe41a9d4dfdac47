#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/parallel.hpp"

// A is rows x depth, and B is depth x columns.
struct Shape {
  size_t rows;
  size_t depth;
  size_t columns;
};

struct ReferenceProduct {
  std::vector<double> sums;
  std::vector<double> magnitudes;  // the sums of the finite products' absolute values
};

// The definition, in double. In the magnitudes, a factor other than 0 counts as at least `least`.
inline ReferenceProduct reference_product(Shape shape, const std::vector<float>& a,
                                          const std::vector<float>& b, float least = 0) {
  const auto size_of = [=](float x) {
    return x == 0 || !std::isfinite(x) ? 0 : std::max(std::abs(x), least);
  };
  std::vector<float> sizes_of_b(b.size());
  std::ranges::transform(b, sizes_of_b.begin(), size_of);

  const size_t cells = shape.rows * shape.columns;
  ReferenceProduct product = {std::vector<double>(cells), std::vector<double>(cells)};
  const auto add_row = [&](size_t row) {
    double* sums = product.sums.data() + row * shape.columns;
    double* magnitudes = product.magnitudes.data() + row * shape.columns;
    for (size_t k = 0; k < shape.depth; ++k) {
      const double factor = a[row * shape.depth + k];
      const double size = size_of(a[row * shape.depth + k]);
      for (size_t column = 0; column < shape.columns; ++column) {
        sums[column] += factor * b[k * shape.columns + column];
        magnitudes[column] += size * sizes_of_b[k * shape.columns + column];
      }
    }
  };
  constexpr size_t worth_a_thread = 1 << 16;  // multiply-adds in a row
  if (shape.depth * shape.columns >= worth_a_thread) {
    sys::in_parallel(shape.rows, 0, add_row);
  } else {
    for (size_t row = 0; row < shape.rows; ++row) add_row(row);
  }
  return product;
}
