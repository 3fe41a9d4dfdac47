#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

struct MeanAndVariance {
  double mean;
  double variance;
};

// The definition, in long double. Measuring from the first value keeps equal values exact.
template <typename T>
MeanAndVariance reference_variance(const std::vector<T>& values, size_t ddof) {
  if (values.empty()) return {NAN, NAN};
  const long double origin = values.front();

  long double sum = 0;
  for (const T value : values) sum += value - origin;
  const long double mean_distance = sum / values.size();

  long double squares = 0;
  for (const T value : values) {
    const long double deviation = value - origin - mean_distance;
    squares += deviation * deviation;
  }
  return {static_cast<double>(origin + mean_distance),
          values.size() > ddof ? static_cast<double>(squares / (values.size() - ddof)) : NAN};
}

// `matrix` is stored row by row.
template <typename T>
std::vector<MeanAndVariance> reference_columns(const std::vector<T>& matrix, size_t columns,
                                               size_t ddof) {
  std::vector<MeanAndVariance> results;
  for (size_t column = 0; column < columns; ++column) {
    std::vector<T> values;
    for (size_t cell = column; cell < matrix.size(); cell += columns) {
      values.push_back(matrix[cell]);
    }
    results.push_back(reference_variance(values, ddof));
  }
  return results;
}
