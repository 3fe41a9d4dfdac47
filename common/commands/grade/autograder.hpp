// What runs inside Gradescope.
#pragma once

#include <nlohmann/json.hpp>

#include "base/options.hpp"
#include "commands/grade/sandbox.hpp"

namespace course::grading {

// --hidden and --visibility, and those of an assignment, after `more`.
std::vector<sys::Option> with_autograder_options(std::vector<sys::Option> more);

// Gradescope's results.json for a submission's folder. Paths in the file of options are relative to
// that file. Without a submission, it only builds the checks.
nlohmann::json autograde(const sys::Path& options_file, const sys::Path& submission,
                         Isolation isolation);

// For an element of "students". `public_steps` are the results without the hidden cases, and are
// null if no case is hidden.
nlohmann::json gradescope_results(const nlohmann::json& student,
                                  const std::string& visibility = "visible",
                                  const nlohmann::json& public_steps = {});

// By Gradescope's submission_metadata.json.
bool is_late_by(const nlohmann::json& metadata);

}  // namespace course::grading
