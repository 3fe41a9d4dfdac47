// Chapter 5's jobs as calls and their checks, for the executable, the benchmark and the tests.
#pragma once

#include "harness/problem.hpp"
#include "harness/random.hpp"
#include "reference.hpp"

template <typename Sample>
inline const std::string histogram_job = sizeof(Sample) == 1 ? "bytes" : "words";
inline const std::string drop_empty_of_256_job = "drop empty of 256";
inline const std::string drop_empty_job = "drop empty";
inline const std::string scan_job = "scan";
inline const std::string keep_above_job = "keep above";
inline const std::string replay_job = "replay";
inline const std::string scatter_job = "scatter";

inline const std::vector<unsigned> example_counts = {4, 3, 0, 2, 1, 0, 5};

// Bin 0 gets half of the samples, bin 1 a quarter, and so on.
std::vector<uint8_t> skewed_samples(size_t count, course::Random& random);

// The input is `samples`, `repeats` times over.
template <typename Sample>
course::Problem histogram_of(std::vector<Sample> samples, size_t bins,
                             course::Placement placement = {}, size_t repeats = 1);
course::Problem keep_above_of(std::vector<float> values, float threshold,
                              course::Placement placement = {});
course::Problem drop_empty_of(std::vector<unsigned> counts, course::Placement placement = {});
course::Problem scan_of(std::vector<unsigned> values, course::Placement placement = {});
course::Problem scatter_of(const SparseCounts& sparse, size_t bins,
                           course::Placement placement = {});

// The look-back of the last of these tiles, when the `complete` ones know their count of all so
// far.
course::Problem look_back_over(const std::vector<unsigned>& own_counts,
                               const std::vector<bool>& complete);
