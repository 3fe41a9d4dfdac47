// Chapter 8's job as a call and its check, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"

// One job under two names. Step 2 takes k passes, so it is listed only under the first.
inline const std::string small_k_job = "small k";
inline const std::string large_k_job = "large k";

// What cub::DeviceTopK does: the k largest in any order, with any of the values that tie at the
// cut. With a sort after it they are in order, but for equal values.
inline const std::string unordered_job = "unordered";
inline const std::string any_ties_job = "any ties";

inline const std::vector<float> example_values = {3, 10, 1, 9, 2, 8, 3, 4, 8, 2,
                                                  1, 7,  2, 5, 6, 1, 2, 5, 3, 2};
constexpr size_t example_k = 3;

course::Problem top_k_of(const course::Shared<float>& values, size_t k,
                         course::Placement placement = {});

// For unordered_job or any_ties_job. `values` holds no NaN.
course::Problem library_top_k_of(const std::string& job, const course::Shared<float>& values,
                                 size_t k);
