#include "problems.hpp"

#include <bit>

using namespace course;

std::vector<uint8_t> skewed_samples(size_t count, Random& random) {
  std::vector<uint8_t> samples(count);
  for (uint8_t& sample : samples) sample = std::countr_zero(random.bits());
  return samples;
}

// Completes a problem whose call has all its other arguments.
static Problem with_scratch(Problem problem, size_t size, size_t least_bytes) {
  problem.call.scratch(size + mebibyte);
  problem.size = size;
  problem.least_bytes = least_bytes;
  return problem;
}

static auto expects_array(const std::string& name, std::vector<unsigned> expected) {
  return [name, expected = share(std::move(expected))](const Outputs& outputs) {
    expect_all_equal(name, *expected, outputs.array<unsigned>(name));
  };
}

template <typename Sample>
Problem histogram_of(std::vector<Sample> samples, size_t bins, Placement placement,
                     size_t repeats) {
  std::vector<unsigned> expected = reference_histogram(samples, bins);
  for (unsigned& count : expected) count *= repeats;
  Problem problem;
  const Shared<Sample> input = share(std::move(samples));
  const size_t count = input->size() * repeats;
  repeats == 1 ? problem.call.input("samples", input, placement)
               : problem.call.repeated_input("samples", input, count);
  problem.call.value("count", count);
  problem.call.value("bins", bins);
  problem.call.output<unsigned>("counts", bins, placement);
  problem.verify = expects_array("counts", std::move(expected));
  return with_scratch(std::move(problem), count, count * sizeof(Sample) + bins * sizeof(unsigned));
}

template Problem histogram_of(std::vector<uint8_t>, size_t, Placement, size_t);
template Problem histogram_of(std::vector<unsigned>, size_t, Placement, size_t);

Problem keep_above_of(std::vector<float> values, float threshold, Placement placement) {
  const Shared<float> expected = share(reference_keep_above(values, threshold));
  const size_t count = values.size();
  const size_t kept = expected->size();
  Problem problem;
  problem.call.input("values", share(std::move(values)), placement);
  problem.call.value("count", count);
  problem.call.value("threshold", threshold);
  problem.call.output<float>("kept_values", count, placement);
  problem.call.output<unsigned>("kept", 1);
  problem.verify = [=](const Outputs& outputs) {
    expect_equal<unsigned>("kept", kept, outputs.value<unsigned>("kept"));
    expect_all_equal("kept_values", *expected, outputs.array<float>("kept_values"));
  };
  return with_scratch(std::move(problem), count, (count + kept) * sizeof(float));
}

Problem drop_empty_of(std::vector<unsigned> counts, Placement placement) {
  const size_t bins = counts.size();
  const SparseCounts expected = reference_drop_empty(counts);
  Problem problem;
  problem.call.input("counts", share(std::move(counts)), placement);
  problem.call.value("bins", bins);
  problem.call.output<unsigned>("kept_bins", bins, placement);
  problem.call.output<unsigned>("kept_counts", bins, placement);
  problem.call.output<unsigned>("kept", 1);
  problem.verify = [expected](const Outputs& outputs) {
    expect_equal<unsigned>("kept", expected.bins.size(), outputs.value<unsigned>("kept"));
    expect_all_equal("kept_bins", expected.bins, outputs.array<unsigned>("kept_bins"));
    expect_all_equal("kept_counts", expected.counts, outputs.array<unsigned>("kept_counts"));
  };
  return with_scratch(std::move(problem), bins,
                      (bins + 2 * expected.bins.size()) * sizeof(unsigned));
}

Problem scan_of(std::vector<unsigned> values, Placement placement) {
  const size_t count = values.size();
  Problem problem;
  problem.verify = expects_array("sums", reference_scan(values));
  problem.call.input("values", share(std::move(values)), placement);
  problem.call.value("count", count);
  problem.call.output<unsigned>("sums", count, placement);
  return with_scratch(std::move(problem), count, 2 * count * sizeof(unsigned));
}

Problem scatter_of(const SparseCounts& sparse, size_t bins, Placement placement) {
  const size_t kept = sparse.bins.size();
  Problem problem;
  problem.call.input("kept_bins", share(sparse.bins), placement);
  problem.call.input("kept_counts", share(sparse.counts), placement);
  problem.call.value("kept", kept);
  problem.call.value("bins", bins);
  problem.call.output<unsigned>("counts", bins, placement);
  problem.verify = expects_array("counts", reference_scatter(sparse, bins));
  return with_scratch(std::move(problem), bins, (2 * kept + bins) * sizeof(unsigned));
}

Problem look_back_over(const std::vector<unsigned>& own_counts, const std::vector<bool>& complete) {
  const size_t tile = own_counts.size() - 1;
  const std::vector<unsigned> before = reference_scan(own_counts);
  std::vector<unsigned> states(tile, 1);
  std::vector<unsigned> counts = own_counts;
  for (size_t earlier = 0; earlier < tile; ++earlier) {
    if (!complete[earlier]) continue;
    states[earlier] = 2;
    counts[earlier] += before[earlier];
  }
  Problem problem;
  problem.call.input("states", share(std::move(states)));
  problem.call.input("counts", share(std::move(counts)));
  problem.call.value("tile", tile);
  problem.call.output<unsigned>("before", 1);
  problem.call.output<unsigned>("published", 1);
  problem.note =
      "state 1 is counts_itself, and 2 is counts_all_so_far\n"
      "  the earlier tiles publish only after yours has, so publish before you wait";
  problem.verify = [sum = before[tile], own = own_counts[tile]](const Outputs& outputs) {
    expect_equal("before", sum, outputs.value<unsigned>("before"));
    expect_equal("published", sum + own, outputs.value<unsigned>("published"));
  };
  return with_scratch(std::move(problem), tile, tile * sizeof(unsigned));
}
