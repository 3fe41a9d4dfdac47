#include "problems.hpp"

#include "reference.hpp"

using namespace course;

// Completes a problem whose call has its input already.
static Problem with_maximum(Problem problem, size_t count, float expected) {
  problem.call.value("count", count);
  problem.call.output<float>("maximum", 1);
  problem.call.scratch(count * sizeof(float) + mebibyte);
  problem.size = count;
  problem.least_bytes = count * sizeof(float);
  // A maximum is one of the values, so there is nothing to round and no tolerance.
  problem.verify = [expected](const Outputs& outputs) {
    expect_equal("maximum", expected, outputs.value<float>("maximum"));
  };
  return problem;
}

Problem maximum_of(std::vector<float> values, Placement placement) {
  const Shared<float> input = share(std::move(values));
  const float expected = reference_max(*input);
  Problem problem;
  problem.call.input("values", input, placement);
  if (const auto at = std::ranges::find(*input, expected); at != input->end()) {
    problem.note = fmt::format("the maximum is at index {}", at - input->begin());
  }
  return with_maximum(std::move(problem), input->size(), expected);
}

Problem maximum_of_repeated(std::vector<float> pattern, size_t count, size_t peak_index) {
  const float peak = reference_max(pattern) + 1;
  Problem problem;
  problem.call.repeated_input<float>("values", share(std::move(pattern)), count,
                                     {{peak_index, peak}});
  return with_maximum(std::move(problem), count, peak);
}
