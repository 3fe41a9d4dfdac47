#include "race.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/number_text.hpp"

using course::text;

static bool took_part(const Entrant& entrant) {
  return std::ranges::any_of(entrant.times, [](Microseconds time) { return time.has_value(); });
}

template <typename T>
static nlohmann::json or_null(const std::optional<T>& value) {
  return value ? nlohmann::json(*value) : nlohmann::json(nullptr);
}

std::string microseconds_text(Microseconds time) {
  return time ? decimals(*time, *time < 100 ? 2 : 0) : "-";
}

void Race::record(size_t size, const std::vector<Microseconds>& times) {
  sizes.push_back(size);
  for (size_t index = 0; index < entrants.size(); ++index) {
    entrants[index].times.push_back(times.at(index));
  }
}

std::optional<size_t> Race::break_even(const Entrant& entrant) const {
  if (!entrant.rival) return std::nullopt;
  std::optional<size_t> winning_since;
  for (size_t heat = 0; heat < sizes.size(); ++heat) {
    const Microseconds own = entrant.times[heat];
    const Microseconds rival = entrants[*entrant.rival].times[heat];
    if (!own || !rival) continue;
    winning_since =
        *own < *rival ? std::optional(winning_since.value_or(sizes[heat])) : std::nullopt;
  }
  return winning_since;
}

TextTable Race::table() const {
  TextTable rows = {{"size"}};
  for (const size_t size : sizes) rows.push_back({fmt::to_string(size)});
  std::vector<std::string> verdicts = {"wins from"};
  bool gpu_took_part = false;
  for (const Entrant& entrant : entrants) {
    if (!took_part(entrant)) continue;
    rows.front().push_back(entrant.name);
    const std::string mark = is_estimated && entrant.rival ? "~" : "";
    for (size_t heat = 0; heat < sizes.size(); ++heat) {
      rows[heat + 1].push_back(mark + microseconds_text(entrant.times[heat]));
    }
    const std::optional<size_t> size = break_even(entrant);
    verdicts.push_back(size ? mark + fmt::to_string(*size) : entrant.rival ? "none of these" : "");
    gpu_took_part = gpu_took_part || entrant.rival.has_value();
  }
  if (gpu_took_part) rows.push_back(verdicts);
  return rows;
}

std::string Race::json() const {
  nlohmann::json race = {{"job", job}, {"sizes", sizes}};
  for (const Entrant& entrant : entrants) {
    if (!took_part(entrant)) continue;
    const bool is_measured = !is_estimated || !entrant.rival;
    nlohmann::json& entry = race[is_measured ? "entrants" : "estimated_entrants"].emplace_back(
        nlohmann::json{{"name", entrant.name}});
    for (const Microseconds time : entrant.times)
      entry[is_measured ? "microseconds" : "estimate_us"].push_back(or_null(time));
    if (!entrant.rival) continue;
    entry["rival"] = entrants[*entrant.rival].name;
    entry["wins_from"] = or_null(break_even(entrant));
  }
  return race.dump();
}
