#include "commands/grade/groups.hpp"

#include "harness/verdict_json.hpp"

namespace course::grading {
namespace {

using Failures = std::map<std::string, Verdict>;  // by group

// The checks stop at their first failure. So each kind of failure is noted and then overlooked,
// until the file passes or gives a wrong answer.
Failures find_failures(Verdict& whole, const JudgeInScope& judge) {
  if (whole.passed()) return {};
  if (whole.status == Status::not_started || whole.status == Status::compile_error) {
    return {{"ordinary", whole}};
  }
  Failures failures;
  CaseScope scope{.edges = false};
  Verdict ordinary = judge(scope);
  for (; !ordinary.passed(); ordinary = judge(scope)) {
    if (ordinary.status == Status::fault && std::exchange(scope.faults, false)) {
      failures["no_faults"] = ordinary;
    } else if (ordinary.status == Status::over_budget && std::exchange(scope.budget, false)) {
      failures["budget"] = ordinary;
    } else {
      return {{"ordinary", ordinary}};
    }
  }
  whole.works_on_host = whole.works_on_host || ordinary.works_on_host;

  // A fault that has cost its own group does not cost this one too.
  const Verdict edges = judge({.ordinary = false, .faults = scope.faults, .budget = false});
  if (!edges.passed()) failures[ordinary.cases == 0 ? "ordinary" : "edges"] = edges;
  // Only calls of both kinds together show it.
  if (failures.empty()) failures[whole.status == Status::over_budget ? "budget" : "edges"] = whole;
  return failures;
}

}  // namespace

nlohmann::json judge_groups(Verdict& whole, const JudgeInScope& judge) {
  const Failures failures = find_failures(whole, judge);
  nlohmann::json groups = nlohmann::json::array();
  for (const std::string& name : group_names) {
    const bool failed = failures.contains(name);
    const Verdict verdict =
        failed ? failures.at(name)
               : Verdict{failures.contains("ordinary") ? Status::skipped : Status::passed};
    groups.push_back(
        {{"name", name}, {"status", name_of(verdict.status)}, {"message", explain(verdict)}});
  }
  return groups;
}

}  // namespace course::grading
