#include "commands/grade/assignment.hpp"

#include <random>
#include <set>

#include "commands/grade/groups.hpp"
#include "harness/json_keys.hpp"

namespace course::grading {
namespace {

constexpr double most_points = 10'000;

double number_up_to(double most, const std::string& key, const nlohmann::json& value) {
  if (!value.is_number() || value < 0 || value > most) {
    throw std::runtime_error(
        fmt::format("\"{}\" takes a number from 0 to {:g}, not {}", key, most, value.dump()));
  }
  return value;
}

nlohmann::json parse_without_repeats(const std::string& contents) {
  std::set<std::pair<int, std::string>> keys;
  const auto watch = [&](int depth, nlohmann::json::parse_event_t event,
                         const nlohmann::json& key) {
    if (event == nlohmann::json::parse_event_t::key && !keys.emplace(depth, key.dump()).second) {
      throw std::runtime_error(key.dump() + " is given twice");
    }
    return true;
  };
  try {
    return nlohmann::json::parse(contents, watch, true, true);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string message = error.what();  // it begins with the library's own number for it
    throw std::runtime_error("it is not JSON:" + message.substr(message.find(']') + 1));
  }
}

std::map<std::string, double> weights_of_groups(const nlohmann::json& json) {
  refuse_unknown_keys(json, group_names);
  std::map<std::string, double> weights;
  for (const std::string& name : group_names) {
    weights[name] = number_up_to(most_points, name, json.value(name, nlohmann::json(0)));
  }
  if (std::ranges::none_of(weights, [](auto& group) { return group.second > 0; })) {
    throw std::runtime_error("\"groups\" must give at least one group a weight");
  }
  return weights;
}

// Any other key is a chapter or a step.
std::vector<ChosenStep> steps_of_key(const Catalog& catalog, const std::string& key) {
  try {
    return catalog.choose(key);
  } catch (const sys::UsageError&) {
    if (std::isdigit(static_cast<unsigned char>(key[0])) != 0 || key.starts_with("step")) throw;
    std::vector<std::string> known = {"over_budget", "late_penalty", "groups"};
    for (const ChapterInfo& chapter : catalog.chapters()) known.push_back(chapter.name.substr(3));
    refuse_unknown_keys({{key, 0}}, known);
    return {};  // for a remark
  }
}

void apply_points(Assignment& assignment, const Catalog& catalog, const nlohmann::json& json) {
  if (!json.is_object()) throw std::runtime_error("it must hold one JSON object");
  // Narrower keys override wider ones. Where "7+" does not say otherwise, "7" reaches all of the
  // chapter's steps that are graded.
  std::multimap<size_t, std::string, std::greater<>> widest_first;
  const auto apply = [&](const std::string& key, const std::vector<ChosenStep>& steps) {
    for (const ChosenStep& chosen : steps) {
      assignment.points[chosen.step->id] = number_up_to(most_points, key, json[key]);
    }
  };
  for (const auto& [key, value] : json.items()) {
    if (key == "over_budget") {
      assignment.over_budget_share = number_up_to(1, key, value);
    } else if (key == "late_penalty") {
      assignment.late_penalty = number_up_to(1, key, value);
    } else if (key == "groups") {
      assignment.groups = weights_of_groups(value);
    } else if (const std::vector<ChosenStep> steps = steps_of_key(catalog, key); !steps.empty()) {
      apply(key, steps);
      widest_first.emplace(catalog.choose_required(key).size(), key);
    }
  }
  if (json.contains("groups") && json.contains("over_budget")) {
    throw std::runtime_error(R"("groups" has a weight for the budget, so leave "over_budget" out)");
  }
  for (const auto& [width, key] : widest_first) apply(key, catalog.choose_required(key));
}

}  // namespace

double to_hundredths(double score) { return std::round(score * 100) / 100; }

void Assignment::add_scores(const Step& step, nlohmann::json& result) const {
  const double most = points.at(step.id);
  const bool counts = !result.value("works_on_host", false);
  const Status status = status_named(result.at("status"));
  double share = status == Status::passed        ? 1
                 : status == Status::over_budget ? over_budget_share
                                                 : 0;
  if (result.contains("groups")) {
    double all_weights = 0;
    for (const auto& [name, weight] : groups) all_weights += weight;
    share = 0;
    for (nlohmann::json& group : result["groups"]) {
      const double own = groups.at(group.at("name")) / all_weights;
      const double earned = counts && group.at("status") == name_of(Status::passed) ? own : 0;
      group["max_score"] = to_hundredths(own * most);
      group["score"] = to_hundredths(earned * most);
      share += earned;
    }
  }
  if (!counts) {
    result["message"] =
        "The host does the work here, and not a kernel, so this earns no points.\n" +
        result.value("message", "");
  }
  result["score"] = counts ? to_hundredths(share * most) : 0.0;
  result["max_score"] = most;
}

nlohmann::json Assignment::as_points_file() const {
  nlohmann::json json = {{"late_penalty", late_penalty}};
  if (groups.empty()) {
    json["over_budget"] = over_budget_share;
  } else {
    json["groups"] = groups;
  }
  for (const ChosenStep& chosen : steps) json[chosen.step->id] = points.at(chosen.step->id);
  return json;
}

std::vector<sys::Option> with_assignment_options(std::vector<sys::Option> more) {
  more.insert(
      more.end(),
      {{"--steps", "LIST", "Such as 1,2.3,2.fix; 7+ is all of chapter 7 (default: the short path)"},
       {"--points", "FILE",
        R"(Such as {"1": 2, "1.4": 5, "over_budget": 0.5, "late_penalty": 0.2})"},
       extra_option,
       {"--seed", "N", "For the data (default: a secret one, recorded)"},
       timeout_option,
       no_nvcc_option});
  return more;
}

std::vector<ChosenStep> steps_listed(const Catalog& catalog, std::string list) {
  std::ranges::replace(list, ',', ' ');
  std::istringstream words(list);
  std::set<const Step*> named;
  for (std::string word; words >> word;) {
    for (const ChosenStep& chosen : catalog.choose_required(word)) named.insert(chosen.step);
  }
  if (named.empty()) return catalog.choose_required("");
  std::vector<ChosenStep> steps = catalog.choose("");
  std::erase_if(steps, [&](auto& each) { return !named.contains(each.step); });
  return steps;
}

Assignment read_assignment(const Catalog& catalog, const sys::Options& given) {
  Assignment assignment{steps_listed(catalog, given.text("--steps")), {}};
  for (const ChosenStep& chosen : assignment.steps) {
    assignment.points[chosen.step->id] = chosen.step->points;
  }
  if (const std::optional<std::string> file = given.find("--points")) {
    try {
      apply_points(assignment, catalog, parse_without_repeats(sys::read_file(*file)));
    } catch (const std::exception& error) {
      throw sys::UsageError(fmt::format("the points file {}: {}", *file, error.what()));
    }
  }
  return assignment;
}

uint64_t secret_seed() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>(0, (uint64_t{1} << 53) - 1)(device);
}

}  // namespace course::grading
