// Chapter 3's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"
#include "reference.hpp"

inline const std::string sum_above_job = "sum above";
inline const std::string strided_sum_job = "strided sum";

inline const std::vector<float> example_values = {3, 10, 1, 9, 2, 8, 3, 4, 8, 2};
constexpr Selection example_selection = {.offset = 1, .stride = 2, .threshold = 4};

using Floats = course::Shared<float>;

course::Problem sum_above_of(const Floats& values, float threshold,
                             course::Placement placement = {});
course::Problem strided_sum_of(const Floats& values, Selection selection,
                               course::Placement placement = {});

// Completes a call that has its input array already, for an input that the host does not hold.
course::Problem expecting_strided_sum(course::Call call, size_t count, Selection selection,
                                      SelectedSum expected);
