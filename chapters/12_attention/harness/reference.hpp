// The definitions, in double, for one row at a time.
#pragma once

#include <span>
#include <vector>

#include "shape.hpp"

// Masked scores get the weight 0. A NaN or +infinity makes all weights NaN.
std::vector<double> reference_softmax(std::span<const double> scores);

struct RowStatistics {
  double mean;
  double deviation;  // sqrt(variance + epsilon)
  double mean_size;  // of the absolute values
};

RowStatistics reference_statistics(std::span<const float> row, double epsilon);

bool sees(AttentionShape shape, size_t query, size_t key);

struct AttendedRow {
  std::vector<double> outputs;
  std::vector<double> magnitudes;  // the same sums, of the values' absolute values
  double score_magnitude = 0;      // the largest score, if all products in it counted as positive
};

// `row` counts the queries of all heads.
AttendedRow reference_attention(std::span<const float> queries, std::span<const float> keys,
                                std::span<const float> values, AttentionShape shape, size_t row);
