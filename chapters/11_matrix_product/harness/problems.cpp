#include "problems.hpp"

#include <cfloat>

#include "harness/half.hpp"

using namespace course;

// A product that is too small for a float's 24 bits may lose up to FLT_TRUE_MIN.
double product_tolerance(double roundings, double magnitude) {
  return magnitude == 0 ? 0 : sum_tolerance<float>(roundings, magnitude) + roundings * FLT_TRUE_MIN;
}

void expect_cell(const char* name, size_t row, size_t column, double expected, float actual,
                 double tolerance) {
  if (matches<double>(expected, actual, tolerance)) return;
  expect_near(fmt::format("{}[{}][{}]", name, row, column), expected, actual, tolerance);
}

static size_t scratch_for(Shape shape, size_t element_size) {
  const auto padded = [](size_t size) { return (size + 15) / 16 * 16; };
  return (padded(shape.rows) + padded(shape.columns)) * padded(shape.depth) * element_size +
         padded(shape.rows) * padded(shape.columns) * sizeof(float) + mebibyte;
}

// `a` and `b` have the shape `distinct`, and are repeated to fill `shape`.
template <typename T>
static Call call_for(Shape shape, Shape distinct, const std::vector<float>& a,
                     const std::vector<float>& b, Placements placements) {
  std::vector<T> whole_b(shape.depth * shape.columns);
  for (size_t k = 0; k < shape.depth; ++k) {
    for (size_t column = 0; column < shape.columns; ++column) {
      whole_b[k * shape.columns + column] = T(b[k * distinct.columns + column % distinct.columns]);
    }
  }
  Call call;
  const Shared<T> rows_of_a = share(std::vector<T>(a.begin(), a.end()));
  if (a.size() == shape.rows * shape.depth) {
    call.input("a", rows_of_a, placements.a);
  } else {
    call.repeated_input("a", rows_of_a, shape.rows * shape.depth);
  }
  call.input("b", share(std::move(whole_b)), placements.b);
  call.output<float>("c", shape.rows * shape.columns, placements.c);
  call.value<unsigned>("rows", shape.rows);
  call.value<unsigned>("depth", shape.depth);
  call.value<unsigned>("columns", shape.columns);
  call.scratch(scratch_for(shape, sizeof(T)));
  return call;
}

static void expect_product(Shape shape, Shape distinct, const ReferenceProduct& expected,
                           double roundings, std::span<const float> c) {
  for (size_t row = 0; row < shape.rows; ++row) {
    for (size_t column = 0; column < shape.columns; ++column) {
      const size_t cell = row % distinct.rows * distinct.columns + column % distinct.columns;
      const float actual = c[row * shape.columns + column];
      const double tolerance = product_tolerance(roundings, expected.magnitudes[cell]);
      // Whether a float overflows on the way depends on the order of the additions.
      if (!std::isfinite(actual) && expected.magnitudes[cell] + tolerance > FLT_MAX) continue;
      expect_cell("c", row, column, expected.sums[cell], actual, tolerance);
    }
  }
}

static Problem problem_for(const std::string& job, Shape shape, Shape distinct,
                           std::vector<float> a, std::vector<float> b, Placements placements) {
  const bool in_half = job == half_job;
  if (in_half) {
    for (float& value : a) value = Half(value);
    for (float& value : b) value = Half(value);
  }
  // A tensor core cuts digits off instead of rounding, which can cost twice as much. It lines the
  // products up by their factors' exponents, and no half has an exponent below -14.
  const double roundings = (in_half ? 2 : 1) * static_cast<double>(shape.depth + 1);
  const auto expected = std::make_shared<const ReferenceProduct>(
      reference_product(distinct, a, b, in_half ? 0x1p-14f : 0));

  Problem problem;
  problem.call = in_half ? call_for<Half>(shape, distinct, a, b, placements)
                         : call_for<float>(shape, distinct, a, b, placements);
  problem.verify = [=](const Outputs& outputs) {
    expect_product(shape, distinct, *expected, roundings, outputs.array<float>("c"));
  };
  problem.size = shape.rows * shape.columns;
  problem.least_bytes =
      (shape.rows + shape.columns) * shape.depth * (in_half ? sizeof(Half) : sizeof(float)) +
      problem.size * sizeof(float);
  problem.flops = 2.0 * static_cast<double>(problem.size * shape.depth);
  return problem;
}

Problem product_of(const std::string& job, Shape shape, std::vector<float> a, std::vector<float> b,
                   Placements placements) {
  return problem_for(job, shape, shape, std::move(a), std::move(b), placements);
}

Problem repeating_product(const std::string& job, Shape shape,
                          const std::function<std::vector<float>(size_t)>& draw) {
  // The periods are primes, so that no tile looks like its neighbour.
  const Shape distinct = {std::min<size_t>(shape.rows, 67), shape.depth,
                          std::min<size_t>(shape.columns, 71)};
  std::vector<float> a = draw(distinct.rows * shape.depth);
  return problem_for(job, shape, distinct, std::move(a), draw(shape.depth * distinct.columns), {});
}
