#pragma once

#include "commands/grade/job.hpp"

namespace course::grading {

// A line for each of the sandbox's limits that a verdict's message shows signs of.
std::string limits_met(const std::string& message, const Conditions& conditions);

// Likewise for the one limit that cannot be the cause of a failure.
std::string output_limit_met(const std::string& message);

// Whether the message points at the machine, so that the file should be judged again next time.
bool blames_machine(const std::string& message);

}  // namespace course::grading
