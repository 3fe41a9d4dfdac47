// Chapter 0's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"

inline const std::string add_job = "add";
inline const std::string host_add_job = "add on the host";
inline const std::string flip_job = "flip";
inline const std::string reverse_job = "reverse";
inline const std::string count_job = "count";

inline const std::vector<float> example_values = {3, 10, 1, 9, 2, 8};
constexpr float example_threshold = 5;

constexpr unsigned longest_side = 65'535;
constexpr unsigned largest_block = 1024;

course::Problem sums_of(std::vector<float> left, std::vector<float> right,
                        course::Placement placement = {});

// With a `block_size` above largest_block, the right answer is the launch's error.
course::Problem host_sums_of(std::vector<float> left, std::vector<float> right,
                             unsigned block_size);

course::Problem flip_of(std::vector<float> image, unsigned width, unsigned height,
                        course::Placement placement = {});

// The flip of the largest nearly square image that the first of the values fill.
course::Problem square_flip_of(std::vector<float> values);

course::Problem reversal_of(std::vector<float> values, course::Placement placement = {});

course::Problem count_of(std::vector<float> values, float threshold,
                         course::Placement placement = {});

// `count` values that repeat `pattern`.
course::Problem count_of_repeated(std::vector<float> pattern, size_t count, float threshold);
