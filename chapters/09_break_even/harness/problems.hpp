// Chapter 9's jobs as calls and their checks, for the executable, the races and the tests.
#pragma once

#include "harness/problem.hpp"
#include "harness/random.hpp"

inline const std::string longest_job = "longest";
inline const std::string chunks_job = "chunks";
inline const std::string maximum_job = "maximum";  // these two are the library's alone
inline const std::string sort_job = "sort";

// The lists [3 1] [] [4 1 5] [9 2 6] [5].
inline const std::vector<float> example_elements = {3, 1, 4, 1, 5, 9, 2, 6, 5};
inline const std::vector<size_t> example_offsets = {0, 2, 2, 5, 8, 9};

// Large enough that a copy takes far longer than queueing it.
constexpr size_t usual_chunk_size = size_t{1} << 21;

std::vector<size_t> offsets_of(const std::vector<size_t>& lengths);

course::Problem longest_of(std::vector<size_t> offsets, course::Placement placement = {});
course::Problem chunked_maximum_of(std::vector<float> values, size_t chunk_size, size_t offset = 0);
course::Problem maximum_of(std::vector<float> values);
course::Problem sorted_copy_of(std::vector<float> values);
