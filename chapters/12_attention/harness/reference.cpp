#include "reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

std::vector<double> reference_softmax(std::span<const double> scores) {
  double maximum = std::numeric_limits<double>::lowest();
  for (const double score : scores) maximum = std::max(maximum, score);
  std::vector<double> weights;
  weights.reserve(scores.size());
  double sum = 0;
  for (const double score : scores) sum += weights.emplace_back(std::exp(score - maximum));
  if (sum == 0) return weights;
  for (double& weight : weights) weight /= sum;
  return weights;
}

RowStatistics reference_statistics(std::span<const float> row, double epsilon) {
  double sum = 0;
  double sizes = 0;
  for (const double value : row) {
    sum += value;
    sizes += std::abs(value);
  }
  const double count = row.size();
  const double mean = sum / count;
  double squares = 0;
  for (const double value : row) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / count + epsilon), sizes / count};
}

bool sees(AttentionShape shape, size_t query, size_t key) {
  return !shape.causal || key + shape.queries <= query + shape.keys;
}

AttendedRow reference_attention(std::span<const float> queries, std::span<const float> keys,
                                std::span<const float> values, AttentionShape shape, size_t row) {
  const size_t width = shape.head_size;
  const size_t first_key = row / shape.queries * shape.keys;
  const double scale = 1 / std::sqrt(width);
  AttendedRow result{std::vector<double>(width), std::vector<double>(width)};

  std::vector<double> scores;
  for (size_t key = 0; key < shape.keys && sees(shape, row % shape.queries, key); ++key) {
    double dot = 0;
    double magnitude = 0;
    for (size_t column = 0; column < width; ++column) {
      const double product =
          double{queries[row * width + column]} * keys[(first_key + key) * width + column];
      dot += product;
      magnitude += std::abs(product);
    }
    scores.push_back(dot * scale);
    result.score_magnitude = std::max(result.score_magnitude, magnitude * scale);
  }

  const std::vector<double> weights = reference_softmax(scores);
  for (size_t key = 0; key < weights.size(); ++key) {
    for (size_t column = 0; column < width; ++column) {
      const double term = weights[key] * values[(first_key + key) * width + column];
      result.outputs[column] += term;
      result.magnitudes[column] += std::abs(term);
    }
  }
  return result;
}
