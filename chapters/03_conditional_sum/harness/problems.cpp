#include "problems.hpp"

using namespace course;

static Problem expecting_sum(Call call, size_t count, float threshold, SelectedSum expected) {
  call.value("threshold", threshold);
  call.output<double>("sum", 1);
  call.scratch(mebibyte);

  Problem problem;
  problem.call = std::move(call);
  problem.size = count;
  problem.least_bytes = expected.visited * sizeof(float);
  // Any order of adding in double is allowed, and the reference rounds as much as the step may.
  const double tolerance =
      2 * sum_tolerance<double>(static_cast<double>(expected.visited), expected.magnitude);
  problem.verify = [=](const Outputs& outputs) {
    expect_near("sum", expected.sum, outputs.value<double>("sum"), tolerance);
  };
  return problem;
}

Problem expecting_strided_sum(Call call, size_t count, Selection selection, SelectedSum expected) {
  call.value("count", count);
  call.value("offset", selection.offset);
  call.value("stride", selection.stride);
  return expecting_sum(std::move(call), count, selection.threshold, expected);
}

Problem sum_above_of(const Floats& values, float threshold, Placement placement) {
  Call call;
  call.input("values", values, placement);
  call.value("count", values->size());
  return expecting_sum(std::move(call), values->size(), threshold,
                       reference_sum(*values, {.threshold = threshold}));
}

Problem strided_sum_of(const Floats& values, Selection selection, Placement placement) {
  Call call;
  call.input("values", values, placement);
  return expecting_strided_sum(std::move(call), values->size(), selection,
                               reference_sum(*values, selection));
}
