// The right answers, one cell at a time and in double.
#pragma once

#include <cmath>
#include <vector>

#include "harness/call.hpp"
#include "steps.hpp"

// A matrix, row by row. If there are fewer values than cells, they repeat.
struct Image {
  size_t rows;
  size_t columns;
  course::Shared<float> values;

  size_t size() const { return rows * columns; }

  // 0 outside. A row or column before the first has wrapped to a huge number.
  float at(size_t row, size_t column) const {
    if (row >= rows || column >= columns) return 0;
    const size_t index = row * columns + column;
    return (*values)[index < values->size() ? index : index % values->size()];
  }
};

struct WeightedSum {
  double value = 0;
  double magnitude = 0;  // the sum of the terms' absolute values, which bounds the rounding error

  void add(double term) {
    value += term;
    magnitude += std::abs(term);
  }
};

inline WeightedSum reference_average(const Image& line, unsigned radius, size_t index) {
  const double weight = 1.0 / (2 * radius + 1);
  WeightedSum sum;
  for (unsigned step = 0; step <= 2 * radius; ++step) {
    sum.add(weight * line.at(0, index + step - radius));
  }
  return sum;
}

inline WeightedSum reference_filter(const Image& image, const std::vector<float>& weights,
                                    size_t row, size_t column) {
  WeightedSum sum;
  for (unsigned down = 0; down < filter_size; ++down) {
    for (unsigned across = 0; across < filter_size; ++across) {
      const double weight = weights[down * filter_size + across];
      sum.add(weight * image.at(row + down - filter_radius, column + across - filter_radius));
    }
  }
  return sum;
}
