#include "harness/verdict_json.hpp"

namespace course {

nlohmann::json step_json(const Step& step, const Verdict& verdict) {
  nlohmann::json json = {{"id", step.id},
                         {"file", step.file},
                         {"title", step.title},
                         {"status", name_of(verdict.status)},
                         {"message", explain(verdict)},
                         {"unchecked", verdict.unchecked}};
  json["findings"] = nlohmann::json::parse(emu::to_json_text(verdict.report))["findings"];
  if (verdict.report.launches.empty()) return json;
  json["counts"]["launches"] = verdict.report.launches.size();
  json["counts"]["span"] = verdict.report.span;
  const emu::Counts total = verdict.report.total();
  for (size_t index = 0; index < emu::count_names.size(); ++index) {
    json["counts"][emu::count_names[index]] = total.values[index];
  }
  return json;
}

std::string printable(const nlohmann::json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string explain(const Verdict& verdict) {
  std::string lines;
  for (const emu::Finding& finding : verdict.report.findings) lines += emu::describe(finding);
  return lines + verdict.message;
}

}  // namespace course
