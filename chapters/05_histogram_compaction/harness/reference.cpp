#include "reference.hpp"

#include <numeric>

SparseCounts reference_drop_empty(const std::vector<unsigned>& counts) {
  SparseCounts sparse;
  for (size_t bin = 0; bin < counts.size(); ++bin) {
    if (counts[bin] == 0) continue;
    sparse.bins.push_back(bin);
    sparse.counts.push_back(counts[bin]);
  }
  return sparse;
}

std::vector<unsigned> reference_scan(const std::vector<unsigned>& values) {
  std::vector<unsigned> sums(values.size());
  std::exclusive_scan(values.begin(), values.end(), sums.begin(), 0U);
  return sums;
}

std::vector<float> reference_keep_above(const std::vector<float>& values, float threshold) {
  std::vector<float> kept;
  for (const float value : values) {
    if (value > threshold) kept.push_back(value);
  }
  return kept;
}

std::vector<unsigned> reference_scatter(const SparseCounts& sparse, size_t bins) {
  std::vector<unsigned> counts(bins);
  for (size_t index = 0; index < sparse.bins.size(); ++index) {
    counts[sparse.bins[index]] = sparse.counts[index];
  }
  return counts;
}
