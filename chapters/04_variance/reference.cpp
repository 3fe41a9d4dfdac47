#include "reference.hpp"

#include <cmath>

// The definition, in long double. Measuring from the first value keeps equal values exact.
MeanAndVariance reference_variance(const std::vector<double>& values, size_t ddof) {
  if (values.empty()) return {NAN, NAN};
  const long double origin = values.front();

  long double sum = 0;
  for (const double value : values) sum += value - origin;
  const long double mean_distance = sum / values.size();

  long double squares = 0;
  for (const double value : values) {
    const long double deviation = value - origin - mean_distance;
    squares += deviation * deviation;
  }
  return {static_cast<double>(origin + mean_distance),
          values.size() > ddof ? static_cast<double>(squares / (values.size() - ddof)) : NAN};
}

std::vector<double> reference_column_variances(const std::vector<double>& matrix, size_t columns,
                                               size_t ddof) {
  std::vector<double> variances(columns);
  for (size_t column = 0; column < columns; ++column) {
    std::vector<double> values;
    for (size_t cell = column; cell < matrix.size(); cell += columns)
      values.push_back(matrix[cell]);
    variances[column] = reference_variance(values, ddof).variance;
  }
  return variances;
}
