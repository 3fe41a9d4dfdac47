// Partial marks: which groups of cases a file passes.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "harness/plan.hpp"

namespace course::grading {

inline const std::vector<std::string> group_names = {"ordinary", "edges", "no_faults", "budget"};

using JudgeInScope = std::function<Verdict(const CaseScope& scope)>;

// A name, a status and a message for each group. `whole` is the verdict on all cases, and learns
// whether the work is done on the host. Without the ordinary cases no group counts, since a kernel
// that does nothing has no faults and costs little.
nlohmann::json judge_groups(Verdict& whole, const JudgeInScope& judge);

}  // namespace course::grading
