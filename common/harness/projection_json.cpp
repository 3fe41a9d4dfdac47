#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "harness/projection.hpp"

namespace course {

// In the order of emu::demand_names, to four digits: these files are kept with the course.
static nlohmann::json list_of(const emu::Demands& demands) {
  nlohmann::json list;
  for (const double value : demands.values) {
    const double rounded = std::stod(fmt::format("{:.4g}", value));
    list.push_back(rounded == std::floor(rounded) ? nlohmann::json(static_cast<int64_t>(rounded))
                                                  : nlohmann::json(rounded));
  }
  return list;
}

static void to_json(nlohmann::json& json, const WorkPart& part) {
  json = {{"name", part.name}, {"count", part.count}};
  if (part.route) {
    json.update({{"route", *part.route}, {"bytes", part.bytes}});
    return;
  }
  json.update({{"block_size", part.workload.block_size},
               {"shared_bytes", part.workload.shared_bytes},
               {"total", list_of(part.workload.total)},
               {"busiest_block", list_of(part.workload.busiest_block)},
               {"lines", nlohmann::json::object()}});
  for (const auto& [bound, place] : part.costliest_lines)
    json["lines"][bound] = {place.file, place.line};
}

static void from_json(const nlohmann::json& json, WorkPart& part) {
  json.at("name").get_to(part.name);
  json.at("count").get_to(part.count);
  if (json.contains("route")) {
    part.route = json.at("route").get<emu::Route>();
    json.at("bytes").get_to(part.bytes);
    return;
  }
  part.workload = {json.at("block_size"), json.at("shared_bytes")};
  json.at("total").get_to(part.workload.total.values);
  json.at("busiest_block").get_to(part.workload.busiest_block.values);
  for (const auto& [bound, place] : json.at("lines").items()) {
    part.costliest_lines[bound] = {place.at(0), place.at(1)};
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CountedCall, size, parts, overlaps)

static void to_json(nlohmann::json& json, const Projection& projection) {
  json = {{"job", projection.job}, {"calls", projection.calls}};
  if (projection.on_two) json["on_two"] = *projection.on_two;
}

static void from_json(const nlohmann::json& json, Projection& projection) {
  json.at("job").get_to(projection.job);
  json.at("calls").get_to(projection.calls);
  if (json.contains("on_two")) projection.on_two = json.at("on_two").get<CountedCall>();
}

// A line for each step.
std::string to_json_text(const Projections& projections) {
  std::string lines;
  for (const auto& [id, own] : projections) {
    lines += fmt::format(
        "{}\n{}: {}", lines.empty() ? "" : ",", nlohmann::json(id).dump(),
        nlohmann::json(own).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  return '{' + lines + "\n}\n";
}

Projections projections_from_json_text(const std::string& json) {
  return nlohmann::json::parse(json).get<Projections>();
}

}  // namespace course
