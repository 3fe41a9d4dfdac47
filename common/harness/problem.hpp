// A call together with the means to tell whether its outputs are right.
#pragma once

#include <cmath>
#include <functional>
#include <limits>

#include "harness/call.hpp"

namespace course {

// What `verify` throws.
struct Mismatch {
  std::string message;
};

struct Problem {
  Call call;
  std::function<void(const Outputs&)> verify;
  size_t size = 0;         // in elements: what budgets are per, and what makes a failure small
  size_t least_bytes = 0;  // that any solution must move: inputs read once, outputs written once
  std::string note;        // shown with the input of a failure, as in "the maximum is at index 7"
  bool beyond_limit = false;  // the step must refuse it
  std::string
      provokes;      // a kind of finding that the call causes on purpose, for the step to handle
  double flops = 0;  // additions and multiplications, where they limit the speed
};

constexpr size_t mebibyte = size_t{1} << 20;

// A NaN matches only a NaN, and an infinity only itself, whatever the tolerance.
template <typename T>
bool matches(T expected, T actual, double tolerance) {
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(expected)) return std::isnan(actual);
    if (std::isfinite(expected) && std::isfinite(actual)) {
      return std::abs(static_cast<long double>(expected) - actual) <= tolerance;
    }
  }
  return expected == actual;
}

[[noreturn]] void throw_mismatch(const std::string& name, const std::string& expected,
                                 const std::string& actual, double tolerance,
                                 std::span<const std::byte> actual_bytes);

// `expected` may be of a wider type than `actual`, as a reference's sum is.
template <typename Expected, typename T>
void expect_near(const std::string& name, Expected expected, T actual, double tolerance) {
  if (matches<std::common_type_t<Expected, T>>(expected, actual, tolerance)) return;
  throw_mismatch(name, number_text(expected), number_text(actual), tolerance,
                 std::as_bytes(std::span(&actual, 1)));
}

template <typename T>
void expect_equal(const std::string& name, T expected, T actual) {
  expect_near(name, expected, actual, 0);
}

// Compares the first expected.size() elements of `actual`; `tolerance(index)` may differ by
// element.
template <typename Expected, typename T, typename Tolerance>
void expect_all_near(const std::string& name, const std::vector<Expected>& expected,
                     std::span<const T> actual, Tolerance tolerance) {
  if (actual.size() < expected.size()) throw Mismatch{name + " has too few elements"};
  for (size_t index = 0; index < expected.size(); ++index) {
    if (matches<std::common_type_t<Expected, T>>(expected[index], actual[index],
                                                 tolerance(index))) {
      continue;
    }
    try {
      expect_near(fmt::format("{}[{}]", name, index), expected[index], actual[index],
                  tolerance(index));
    } catch (Mismatch& mismatch) {
      mismatch.message +=
          fmt::format("\n  expected {}\n  got      {}", list_text<Expected>(expected),
                      list_text(actual.first(expected.size())));
      throw;
    }
  }
}

template <typename T>
void expect_all_equal(const std::string& name, const std::vector<T>& expected,
                      std::span<const T> actual) {
  expect_all_near(name, expected, actual, [](size_t) { return 0.0; });
}

// The most that rounding can move a sum in type T, if no term passes through more than `additions`
// of them and the terms' absolute values add up to `magnitude`.
template <typename T>
double sum_tolerance(double additions, double magnitude) {
  const double worst = additions * std::numeric_limits<T>::epsilon() / 2;
  return worst / (1 - std::min(worst, 0.5)) * magnitude;
}

}  // namespace course
