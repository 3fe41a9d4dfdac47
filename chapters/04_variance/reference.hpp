#pragma once

#include <cstddef>
#include <vector>

struct MeanAndVariance {
  double mean;
  double variance;
};

MeanAndVariance reference_variance(const std::vector<double>& values, size_t ddof);

// `matrix` is stored row by row.
std::vector<double> reference_column_variances(const std::vector<double>& matrix, size_t columns,
                                               size_t ddof);
