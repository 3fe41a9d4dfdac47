// Chapter 11's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"
#include "reference.hpp"

inline const std::string float_job = "float";
inline const std::string half_job = "half";

struct Placements {
  course::Placement a = {};
  course::Placement b = {};
  course::Placement c = {};
};

// For the half job, the values are rounded first. The problem's size is the number of cells of C.
course::Problem product_of(const std::string& job, Shape shape, std::vector<float> a,
                           std::vector<float> b, Placements placements = {});

// A product too large for the reference. A's rows and B's columns repeat, so C has few different
// cells, and yet every one of them is checked. `draw(count)` gives that many values.
course::Problem repeating_product(const std::string& job, Shape shape,
                                  const std::function<std::vector<float>(size_t)>& draw);

// The most that a float sum of products can be off, after so many roundings.
double product_tolerance(double roundings, double magnitude);

// Compares one cell of a matrix, and names it by its row and column.
void expect_cell(const char* name, size_t row, size_t column, double expected, float actual,
                 double tolerance);
