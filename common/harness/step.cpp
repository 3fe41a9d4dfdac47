#include "harness/step.hpp"

#include <climits>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "harness/json_keys.hpp"

namespace course {

static StepKind kind_of(const std::string& id) {
  if (id.ends_with(".fix")) return StepKind::fix;
  if (id.ends_with(".fast")) return StepKind::fast;
  if (id.ends_with(".own")) return StepKind::own;
  return std::isdigit(id.back()) != 0 ? StepKind::numbered : StepKind::part;
}

// What follows the dot in the id: "4" for step4_x, "4a" for step4a_x, and "fix" for fix_x.
static std::string label_of(const sys::Path& json_file) {
  const std::string name = json_file.stem();
  if (!name.starts_with("step")) return name.substr(0, name.find('_'));
  size_t digits = 0;
  std::string number = fmt::to_string(std::stoul(name.substr(4), &digits));
  const size_t after = 4 + digits;
  if (std::islower(static_cast<unsigned char>(name[after])) == 0 || name[after + 1] != '_') {
    return number;
  }
  // Without the step that it would be a part of, the letter is just a part of the name.
  for (const sys::Path& other : std::filesystem::directory_iterator(json_file.parent_path())) {
    if (other.filename().string().starts_with(name.substr(0, after) + '_')) {
      return number + name[after];
    }
  }
  return number;
}

std::tuple<unsigned, StepKind, std::string> Step::position() const {
  if (is_peer || kind > StepKind::numbered) return {UINT_MAX, kind, id};
  return {std::stoul(id.substr(id.find('.') + 1)), kind, id};
}

std::vector<std::string> Step::functions() const {
  std::vector<std::string> names;
  for (const auto& [job, function] : jobs) {
    const std::string name = function.substr(0, function.find('<'));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

const char* Step::header() const {
  return kind == StepKind::numbered ? "steps.hpp"
         : kind == StepKind::part   ? "parts.hpp"
                                    : "exercises.hpp";
}

bool describes_step(const sys::Path& file) {
  const std::string name = file.filename();
  return name.ends_with(".json") && (name.starts_with("step") || name.starts_with("fix_") ||
                                     name.starts_with("fast_") || name.starts_with("own_"));
}

sys::Path chapter_folder_of(const sys::Path& json_file) {
  sys::Path folder = json_file.parent_path();
  for (const char* level : {"library", "harness"}) {
    if (folder.filename() == level) folder = folder.parent_path();
  }
  return folder;
}

static void refuse_misspelt_keys(const nlohmann::json& json) {
  refuse_unknown_keys(json, {"title", "jobs", "budget", "optional", "tuned", "library", "points",
                             "may_copy_to_host", "forbidden_headers", "forbidden_in_cub",
                             "slow_above", "needs_header", "compute_capability"});
  for (const nlohmann::json& rule : json.value("budget", nlohmann::json::array())) {
    refuse_unknown_keys(rule, {"says", "count", "per", "on", "at_least", "at_most"});
  }
}

Step read_step(const sys::Path& json_file) {
  const bool is_peer = json_file.parent_path().filename() == "library";
  const sys::Path folder = chapter_folder_of(json_file);
  const std::string chapter = folder.filename();
  const std::string name = json_file.stem();
  try {
    nlohmann::json json = nlohmann::json::parse(sys::read_file(json_file));
    refuse_misspelt_keys(json);
    json["is_peer"] = is_peer;
    json["file"] =
        (chapter / json_file.lexically_relative(folder)).replace_extension(".cu").string();
    json["id"] = is_peer ? name : fmt::format("{}.{}", std::stoul(chapter), label_of(json_file));
    return parse_step(json.dump());
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{} does not describe a step: {}", json_file.string(), error.what()));
  }
}

Step parse_step(const std::string& manifest) {
  const nlohmann::json json = nlohmann::json::parse(manifest);
  Step step;
  step.manifest = manifest;
  json.at("id").get_to(step.id);
  json.at("file").get_to(step.file);
  json.at("title").get_to(step.title);
  json.at("jobs").get_to(step.jobs);
  json.at("is_peer").get_to(step.is_peer);
  if (!step.is_peer) step.kind = kind_of(step.id);
  step.optional = step.kind != StepKind::numbered || json.value("optional", false);
  step.tuned = json.value("tuned", false);
  step.library = json.value("library", false);
  step.may_copy_to_host = json.value("may_copy_to_host", false);
  step.slow_above = json.value("slow_above", step.slow_above);
  step.compute_capability = json.value("compute_capability", step.compute_capability);
  step.needs_header = json.value("needs_header", "");
  step.points = json.value("points", step.points);
  step.forbidden_headers = json.value("forbidden_headers", step.forbidden_headers);
  step.forbidden_in_cub = json.value("forbidden_in_cub", step.forbidden_in_cub);
  for (const nlohmann::json& rule : json.value("budget", nlohmann::json::array())) {
    step.budget.push_back({rule.at("says"), rule.at("count"), rule.value("per", "call"),
                           rule.value("on", ""), rule.value("at_least", 0.0),
                           rule.value("at_most", HUGE_VAL)});
  }
  return step;
}

}  // namespace course
