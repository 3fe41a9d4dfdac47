// Chapter 2's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"
#include "reference.hpp"

inline const std::string reduce_job = "reduce";
inline const std::string argmax_job = "argmax";
inline const std::string maximum_job = "maximum";
inline const std::string compare_job = "compare";

inline const std::vector<float> example_values = {3, 10, 1, 9, 2, 8, 3, 4};
inline const std::vector<float> example_other = {3, 10, 1, 7, 2, 8, 5, 4};

using Floats = course::Shared<float>;

course::Problem reduction_of(const Floats& values, Operator op, course::Placement placement = {});
course::Problem argmax_of(const Floats& values, course::Placement placement = {});
course::Problem maximum_of(const Floats& values, course::Placement placement = {});
course::Problem comparison_of(const Floats& left, const Floats& right,
                              course::Placement left_placement = {},
                              course::Placement right_placement = {});

// These complete a call that has its input arrays already, for inputs that the host does not hold.
course::Problem expecting_reduction(course::Call call, size_t count, Operator op, double expected,
                                    double tolerance);
course::Problem expecting_argmax(course::Call call, size_t count, Largest expected);
course::Problem expecting_maximum(course::Call call, size_t count, float expected);
course::Problem expecting_difference(course::Call call, size_t count, Difference expected);
