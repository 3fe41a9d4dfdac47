#pragma once

#include <nlohmann/json.hpp>

#include "harness/step.hpp"
#include "harness/verdict.hpp"

namespace course {

// An element of "steps" in the output of `run --json` and `check --json`.
nlohmann::json step_json(const Step& step, const Verdict& verdict);

// For printing. Users' text may be in any encoding.
std::string printable(const nlohmann::json& json);

// The message and the findings, as they are printed under a step's heading.
std::string explain(const Verdict& verdict);

}  // namespace course
