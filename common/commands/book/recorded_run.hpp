// Reading docs/benchmarks.json, for the charts and the tables alike.
#pragma once

#include <bit>
#include <map>
#include <nlohmann/json.hpp>

#include "harness/number_text.hpp"

namespace course {

using nlohmann::json;

inline std::string word(const json& object, const char* key) { return object.at(key); }

inline std::string row_name(const json& step) {
  return (step.at("peer") ? "" : word(step, "id") + ' ') + word(step, "title");
}

inline std::string size_text(uint64_t size) {
  if (std::has_single_bit(size)) return fmt::format("2^{}", std::countr_zero(size));
  std::string digits = fmt::to_string(size);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

// A shape in the label, such as "4097 x 8191", says more than the number of elements.
inline std::string heading_of(const json& comparison) {
  const std::string label = word(comparison, "label");
  if (label.find(" x ") != std::string::npos) return label;
  return fmt::format("{} ({} elements)", label, size_text(comparison.at("size")));
}

// Of a step in a comparison, or of a point in a sweep.
inline bool is_timed(const json& entry) { return entry.contains("microseconds"); }

inline std::vector<json> timed_steps(const json& comparison) {
  std::vector<json> timed;
  for (const json& step : comparison.at("steps")) {
    if (is_timed(step)) timed.push_back(step);
  }
  return timed;
}

inline json sweeps_of(const json& chapter) { return chapter.value("sweeps", json::array()); }

// From benchmarks_pytorch.json. Their points have a label in place of a size and a distribution.
inline json pytorch_sweeps_of(const json& chapter) {
  return sweeps_of(chapter.value("pytorch", json::object()));
}

inline std::string sweep_heading(const json& sweep) {
  return fmt::format("{} against {}: {}", word(sweep, "step"), word(sweep, "peer"),
                     word(sweep, "label"));
}

inline double ratio_of(const json& point) {
  return point.at("peer_microseconds").get<double>() / point.at("microseconds").get<double>();
}

inline std::vector<double> ratios_of(const json& sweep) {
  std::vector<double> ratios;
  for (const json& point : sweep.at("points")) {
    if (is_timed(point)) ratios.push_back(ratio_of(point));
  }
  return ratios;
}

inline double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// A sweep's points, a series of sizes for each distribution. Both keep the order of the run.
inline std::vector<std::vector<json>> series_of(const json& sweep) {
  std::vector<std::vector<json>> series;
  std::map<std::string, size_t> numbers;
  for (const json& point : sweep.at("points")) {
    const size_t number =
        numbers.try_emplace(word(point, "distribution"), numbers.size()).first->second;
    series.resize(numbers.size());
    series[number].push_back(point);
  }
  return series;
}

}  // namespace course
