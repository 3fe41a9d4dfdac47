#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "emulator/report/report.hpp"

namespace emu {

// Counts are written as keys of the object that they describe.
static void add_counts(nlohmann::json& json, const Counts& counts) {
  for (size_t index = 0; index < count_names.size(); ++index) {
    json[count_names[index]] = counts.values[index];
  }
}

static Counts counts_in(const nlohmann::json& json) {
  Counts counts;
  for (size_t index = 0; index < count_names.size(); ++index) {
    json.at(count_names[index]).get_to(counts.values[index]);
  }
  return counts;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TransferReport, location, bytes, to_host, overlaps, stream,
                                   estimate_us)
NLOHMANN_JSON_SERIALIZE_ENUM(Engine, {{Engine::kernels, engine_names[0]},
                                      {Engine::to_device, engine_names[1]},
                                      {Engine::to_host, engine_names[2]}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimedWork, name, engine, stream, start_us, estimate_us, bytes,
                                   pinned)

// Most demands are 0, and are left out.
static void to_json(nlohmann::json& json, const Demands& demands) {
  json = nlohmann::json::object();
  for (size_t index = 0; index < demand_names.size(); ++index) {
    if (demands.values[index] != 0) json[demand_names[index]] = demands.values[index];
  }
}

static void from_json(const nlohmann::json& json, Demands& demands) {
  for (size_t index = 0; index < demand_names.size(); ++index) {
    demands.values[index] = json.value(demand_names[index], 0.0);
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Workload, block_size, shared_bytes, total, busiest_block)

static void add_estimate(nlohmann::json& json, const LaunchReport& launch) {
  const Estimate time = estimate(launch.workload, chosen_card());
  json["estimate_us"] = time.microseconds;
  json["bound"] = name_of(time.limits.largest());
  json["occupancy"] = time.occupancy.share;
  json["workload"] = launch.workload;
  nlohmann::json& lines = json["costliest_lines"] = nlohmann::json::object();
  for (size_t bound = 0; bound < bound_names.size(); ++bound) {
    if (launch.costliest_lines[bound].line != 0)
      lines[bound_names[bound]] = launch.costliest_lines[bound];
  }
}

static void to_json(nlohmann::json& json, const Finding& finding) {
  std::string message = finding.kind + (finding.subject.empty() ? "" : " on " + finding.subject);
  for (const std::string& detail : finding.details) message += '\n' + detail;
  json = {{"kind", finding.kind},       {"severity", finding.severity},
          {"message", message},         {"locations", finding.locations},
          {"subject", finding.subject}, {"details", finding.details},
          {"endless", finding.endless}};
}

static void from_json(const nlohmann::json& json, Finding& finding) {
  json.at("kind").get_to(finding.kind);
  json.at("severity").get_to(finding.severity);
  json.at("subject").get_to(finding.subject);
  json.at("details").get_to(finding.details);
  json.at("locations").get_to(finding.locations);
  json.at("endless").get_to(finding.endless);
}

static void to_json(nlohmann::json& json, const LineCounts& line) {
  json = line.location;
  add_counts(json, line.counts);
}

static void from_json(const nlohmann::json& json, LineCounts& line) {
  line = {json.get<Location>(), counts_in(json)};
}

static void to_json(nlohmann::json& json, const LaunchReport& launch) {
  json = {{"kernel", launch.kernel},   {"location", launch.location}, {"blocks", launch.blocks},
          {"threads", launch.threads}, {"stream", launch.stream},     {"lines", launch.lines}};
  json["span"] = launch.span;
  add_counts(json, launch.counts);
  add_counts(json["busiest_block"], launch.busiest_block);
  if (launch.workload.was_counted()) add_estimate(json, launch);
}

static void from_json(const nlohmann::json& json, LaunchReport& launch) {
  json.at("kernel").get_to(launch.kernel);
  json.at("location").get_to(launch.location);
  json.at("blocks").get_to(launch.blocks);
  json.at("threads").get_to(launch.threads);
  json.at("stream").get_to(launch.stream);
  json.at("lines").get_to(launch.lines);
  json.at("span").get_to(launch.span);
  launch.counts = counts_in(json);
  launch.busiest_block = counts_in(json.at("busiest_block"));
  if (!json.contains("workload")) return;
  json.at("workload").get_to(launch.workload);
  for (size_t bound = 0; bound < bound_names.size(); ++bound) {
    launch.costliest_lines[bound] =
        json.at("costliest_lines").value(bound_names[bound], Location{});
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, findings, launches, library_calls, transfers,
                                   unsupported, span, bytes_overlapped)

std::string to_json_text(const Report& report) {
  nlohmann::json json = report;
  json["backend"] = "emulator";
  if (!report.timeline.empty()) {
    json["timeline"] = report.timeline;
    json["estimate_us"] = report.estimate_us();
    json["estimated_for"] = chosen_card().label();
  }
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Report report_from_json_text(const std::string& text) {
  const nlohmann::json json = nlohmann::json::parse(text);
  Report report = json;
  report.timeline = json.value("timeline", report.timeline);
  return report;
}

}  // namespace emu
