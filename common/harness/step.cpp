#include "harness/step.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace course {

unsigned Step::number() const { return is_peer ? 0 : std::stoul(id.substr(id.find('.') + 1)); }

sys::Path chapter_folder_of(const sys::Path& json_file) {
  sys::Path folder = json_file.parent_path();
  for (const char* level : {"library", "harness"}) {
    if (folder.filename() == level) folder = folder.parent_path();
  }
  return folder;
}

Step read_step(const sys::Path& json_file) {
  const bool is_peer = json_file.parent_path().filename() == "library";
  const sys::Path folder = chapter_folder_of(json_file);
  const std::string chapter = folder.filename();
  const std::string name = json_file.stem();
  try {
    nlohmann::json json = nlohmann::json::parse(sys::read_file(json_file));
    json["is_peer"] = is_peer;
    json["file"] =
        (chapter / json_file.lexically_relative(folder)).replace_extension(".cu").string();
    json["id"] =
        is_peer ? name : fmt::format("{}.{}", std::stoul(chapter), std::stoul(name.substr(4)));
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
  step.tuned = json.value("tuned", false);
  step.library = json.value("library", false);
  step.may_copy_to_host = json.value("may_copy_to_host", false);
  step.slow_above = json.value("slow_above", step.slow_above);
  step.points = json.value("points", step.points);
  step.forbidden_headers = json.value("forbidden_headers", step.forbidden_headers);
  for (const nlohmann::json& rule : json.value("budget", nlohmann::json::array())) {
    step.budget.push_back({rule.at("says"), rule.at("count"), rule.value("per", "call"),
                           rule.value("on", ""), rule.value("at_least", 0.0),
                           rule.value("at_most", HUGE_VAL)});
  }
  return step;
}

}  // namespace course
