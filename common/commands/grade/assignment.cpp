#include "commands/grade/assignment.hpp"

#include <nlohmann/json.hpp>
#include <random>
#include <set>

namespace course::grading {
namespace {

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

double number_up_to(double most, const std::string& key, const nlohmann::json& value) {
  if (!value.is_number() || value < 0 || value > most) {
    throw std::runtime_error(
        fmt::format("\"{}\" takes a number from 0 to {:g}, not {}", key, most, value.dump()));
  }
  return value;
}

nlohmann::json parse_without_repeats(const std::string& contents) {
  std::set<std::string> keys;
  const auto watch = [&](int, nlohmann::json::parse_event_t event, const nlohmann::json& key) {
    if (event == nlohmann::json::parse_event_t::key && !keys.insert(key).second) {
      throw std::runtime_error(key.dump() + " is given twice");
    }
    return true;
  };
  return nlohmann::json::parse(contents, watch, true, true);
}

void apply_points(Assignment& assignment, const Catalog& catalog, const nlohmann::json& json) {
  constexpr double most_points = 10'000;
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
    } else {
      apply(key, catalog.choose(key));
      widest_first.emplace(catalog.choose_required(key).size(), key);
    }
  }
  for (const auto& [width, key] : widest_first) apply(key, catalog.choose_required(key));
}

}  // namespace

double to_hundredths(double score) { return std::round(score * 100) / 100; }

double Assignment::score(const Step& step, Status status) const {
  const double share = status == Status::passed        ? 1
                       : status == Status::over_budget ? over_budget_share
                                                       : 0;
  return to_hundredths(share * points.at(step.id));
}

std::vector<sys::Option> with_assignment_options(std::vector<sys::Option> more) {
  more.insert(
      more.end(),
      {{"--steps", "LIST", "Such as 1,2.3,2.fix; 7+ is all of chapter 7 (default: the short path)"},
       {"--points", "FILE", R"(Such as {"1": 2, "1.4": 5, "over_budget": 0.5})"},
       extra_option,
       {"--seed", "N", "For the data (default: a secret one, recorded)"},
       timeout_option,
       no_nvcc_option});
  return more;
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
