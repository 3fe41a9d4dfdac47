#include "problems.hpp"

#include <numeric>

#include "reference.hpp"

using namespace course;

std::vector<size_t> offsets_of(const std::vector<size_t>& lengths) {
  std::vector<size_t> offsets(lengths.size() + 1);
  std::partial_sum(lengths.begin(), lengths.end(), offsets.begin() + 1);
  return offsets;
}

Problem longest_of(std::vector<size_t> offsets, Placement placement) {
  const LongestList expected = reference_longest(offsets);
  Problem problem;
  problem.size = offsets.size() - 1;
  problem.least_bytes = offsets.size() * sizeof(size_t);
  problem.call.input("offsets", share(std::move(offsets)), placement);
  problem.call.value("lists", problem.size);
  problem.call.output<size_t>("index", 1);
  problem.call.output<size_t>("length", 1);
  problem.call.scratch(mebibyte);
  problem.verify = [expected](const Outputs& outputs) {
    expect_equal("index", expected.index, outputs.value<size_t>("index"));
    expect_equal("length", expected.length, outputs.value<size_t>("length"));
  };
  return problem;
}

// A problem whose call begins with the values and their count.
static Problem reading(std::vector<float> values, Placement placement = {}) {
  Problem problem;
  problem.size = values.size();
  problem.least_bytes = values.size() * sizeof(float);
  problem.call.input("values", share(std::move(values)), placement);
  problem.call.value("count", problem.size);
  return problem;
}

Problem chunked_maximum_of(std::vector<float> values, size_t chunk_size, size_t offset) {
  const Placement pinned{.offset = offset, .pinned = true};
  const std::vector<float> maxima = reference_chunk_maxima(values, chunk_size);
  Problem problem = reading(std::move(values), pinned);
  problem.call.value("chunk_size", chunk_size);
  problem.call.output<float>("chunk_maxima", maxima.size(), pinned);
  problem.call.output<float>("maximum", 1, pinned);
  problem.call.scratch(4 * chunk_size * sizeof(float) + mebibyte);
  problem.verify = [maxima](const Outputs& outputs) {
    expect_all_equal("chunk_maxima", maxima, outputs.array<float>("chunk_maxima"));
    expect_equal("maximum", reference_max(maxima), outputs.value<float>("maximum"));
  };
  return problem;
}

Problem maximum_of(std::vector<float> values) {
  const float expected = reference_max(values);
  Problem problem = reading(std::move(values));
  problem.call.output<float>("maximum", 1);
  problem.call.scratch(mebibyte);
  problem.verify = [expected](const Outputs& outputs) {
    expect_equal("maximum", expected, outputs.value<float>("maximum"));
  };
  return problem;
}

Problem sorted_copy_of(std::vector<float> values) {
  std::vector<float> sorted = values;
  std::ranges::sort(sorted);
  Problem problem = reading(std::move(values));
  problem.least_bytes *= 2;
  problem.call.output<float>("sorted", problem.size);
  problem.call.scratch(problem.least_bytes + mebibyte);
  problem.verify = [expected = share(std::move(sorted))](const Outputs& outputs) {
    expect_all_equal("sorted", *expected, outputs.array<float>("sorted"));
  };
  return problem;
}
