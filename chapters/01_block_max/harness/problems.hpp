// Chapter 1's job as a call and its check, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"

inline const std::string maximum_job = "maximum";

inline const std::vector<float> example_values = {3, 10, 1, 9, 2, 8, 3, 4, 8, 2,
                                                  1, 7,  2, 5, 6, 1, 2, 5, 3, 2};

course::Problem maximum_of(std::vector<float> values, course::Placement placement = {});

// `count` values that repeat `pattern`, but for a larger one at `peak_index`.
course::Problem maximum_of_repeated(std::vector<float> pattern, size_t count, size_t peak_index);
