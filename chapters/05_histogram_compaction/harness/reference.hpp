#pragma once

#include <cstddef>
#include <vector>

// A histogram without its empty bins.
struct SparseCounts {
  std::vector<unsigned> bins;
  std::vector<unsigned> counts;
};

template <typename Sample>
std::vector<unsigned> reference_histogram(const std::vector<Sample>& samples, size_t bins) {
  std::vector<unsigned> counts(bins);
  for (const Sample sample : samples) {
    if (sample < bins) ++counts[sample];
  }
  return counts;
}

SparseCounts reference_drop_empty(const std::vector<unsigned>& counts);
std::vector<unsigned> reference_scan(const std::vector<unsigned>& values);
std::vector<float> reference_keep_above(const std::vector<float>& values, float threshold);
std::vector<unsigned> reference_scatter(const SparseCounts& sparse, size_t bins);
