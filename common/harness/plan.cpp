#include "harness/plan.hpp"

#include <nlohmann/json.hpp>

namespace course {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseScope, ordinary, edges, faults, budget)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, manifest, runner, on_gpu, under_sanitizer, seed,
                                   seconds_per_call, fast_runner, cores, scope, projects, sizes,
                                   calls_file)

std::string to_json_text(const std::vector<PlannedStep>& plan) {
  nlohmann::json json = nlohmann::json::array();
  for (const PlannedStep& planned : plan) {
    json.push_back({{"manifest", planned.step.manifest},
                    {"runner", planned.runner},
                    {"fast_runner", planned.fast_runner},
                    {"projections", to_json_text(Projections{{"", planned.projections}})},
                    {"obstacle", to_json_text(planned.obstacle)}});
  }
  return json.dump();
}

std::vector<PlannedStep> plan_from_json_text(const std::string& json) {
  std::vector<PlannedStep> plan;
  for (const nlohmann::json& planned : nlohmann::json::parse(json)) {
    plan.push_back({parse_step(planned.at("manifest")), planned.at("runner"),
                    verdict_from_json_text(planned.at("obstacle")),
                    planned.value("fast_runner", sys::Command{}),
                    projections_from_json_text(planned.value("projections", "{}"))[""]});
  }
  return plan;
}

std::string to_json_text(const Trial& trial) { return nlohmann::json(trial).dump(); }

Trial trial_from_json_text(const std::string& json) {
  return nlohmann::json::parse(json).get<Trial>();
}

}  // namespace course
