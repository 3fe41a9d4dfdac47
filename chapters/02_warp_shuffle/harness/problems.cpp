#include "problems.hpp"

using namespace course;

static Call call_on(const Floats& values, Placement placement) {
  Call call;
  call.input("values", values, placement);
  return call;
}

static Problem problem_from(Call call, size_t count, std::function<void(const Outputs&)> verify) {
  call.scratch(mebibyte + count / 8);
  Problem problem;
  problem.call = std::move(call);
  problem.verify = std::move(verify);
  problem.size = count;
  problem.least_bytes = count * sizeof(float);
  return problem;
}

static void expect_index(const std::string& name, size_t expected, size_t actual) {
  if (expected == actual) return;
  const auto words = [](size_t index) {
    return index == no_index ? "no_index" : fmt::to_string(index);
  };
  throw_mismatch(name, words(expected), words(actual), 0, std::as_bytes(std::span(&actual, 1)));
}

// Whole numbers add up exactly in any order, while every partial sum fits a float's 24 bits.
static double float_sum_tolerance(const std::vector<float>& values) {
  double magnitude = 0;
  bool whole = true;
  for (const float value : values) {
    magnitude += std::abs(value);
    whole = whole && value == std::trunc(value);
  }
  if (whole && magnitude <= 0x1p24) return 0;
  return sum_tolerance<float>(static_cast<double>(values.size()), magnitude);
}

Problem expecting_reduction(Call call, size_t count, Operator op, double expected,
                            double tolerance) {
  call.value("count", count);
  call.value("op", op);
  call.output<float>("result", 1);
  Problem problem = problem_from(std::move(call), count, [=](const Outputs& outputs) {
    expect_near("result", static_cast<float>(expected), outputs.value<float>("result"), tolerance);
  });
  const char* const names[] = {"max", "min", "sum"};
  problem.note = fmt::format("op is Operator::{}", names[static_cast<int>(op)]);
  return problem;
}

Problem expecting_argmax(Call call, size_t count, Largest expected) {
  call.value("count", count);
  call.output<float>("maximum", 1);
  call.output<size_t>("index", 1);
  return problem_from(std::move(call), count, [=](const Outputs& outputs) {
    expect_equal("maximum", expected.value, outputs.value<float>("maximum"));
    expect_index("index", expected.index, outputs.value<size_t>("index"));
  });
}

Problem expecting_maximum(Call call, size_t count, float expected) {
  call.value("count", count);
  call.output<float>("maximum", 1);
  return problem_from(std::move(call), count, [=](const Outputs& outputs) {
    expect_equal("maximum", expected, outputs.value<float>("maximum"));
  });
}

Problem expecting_difference(Call call, size_t count, Difference expected) {
  call.value("count", count);
  call.output<size_t>("first_difference", 1);
  call.output<int>("sign", 1);
  Problem problem = problem_from(std::move(call), count, [=](const Outputs& outputs) {
    expect_index("first_difference", expected.index, outputs.value<size_t>("first_difference"));
    expect_equal("sign", expected.sign, outputs.value<int>("sign"));
  });
  problem.least_bytes = 2 * std::min(count, expected.index) * sizeof(float);
  return problem;
}

Problem reduction_of(const Floats& values, Operator op, Placement placement) {
  return expecting_reduction(call_on(values, placement), values->size(), op,
                             reference_reduce(*values, op),
                             op == Operator::sum ? float_sum_tolerance(*values) : 0);
}

Problem argmax_of(const Floats& values, Placement placement) {
  return expecting_argmax(call_on(values, placement), values->size(), reference_argmax(*values));
}

Problem maximum_of(const Floats& values, Placement placement) {
  return expecting_maximum(call_on(values, placement), values->size(),
                           reference_argmax(*values).value);
}

Problem comparison_of(const Floats& left, const Floats& right, Placement left_placement,
                      Placement right_placement) {
  Call call;
  call.input("left", left, left_placement);
  call.input("right", right, right_placement);
  return expecting_difference(std::move(call), left->size(), reference_compare(*left, *right));
}
