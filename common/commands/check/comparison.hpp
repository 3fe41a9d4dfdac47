// After a pass: what the learner's step costs, beside the solution and the library.
#pragma once

#include "course/checker.hpp"
#include "course/context.hpp"

namespace course {

// `mine` holds the launches of the step's budget cases.
std::string compare_counts(const Context& context, const ChosenStep& chosen,
                           const emu::Report& mine, uint64_t seed);

// `folder` is where judge_file has built the learner's step for the GPU.
std::string compare_times(const Context& context, const ChosenStep& chosen,
                          const sys::TemporaryFolder& folder);

// Without a GPU. `folder` holds the step's runner.
std::string compare_estimates(const Context& context, const ChosenStep& chosen,
                              const sys::TemporaryFolder& folder);

}  // namespace course
