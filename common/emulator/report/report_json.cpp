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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TransferReport, location, bytes, to_host, overlaps, stream)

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
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, findings, launches, library_calls, transfers,
                                   unsupported, span, bytes_overlapped)

std::string to_json_text(const Report& report) {
  nlohmann::json json = report;
  json["backend"] = "emulator";
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Report report_from_json_text(const std::string& text) {
  return nlohmann::json::parse(text).get<Report>();
}

}  // namespace emu
