#include "commands/check/cost_tables.hpp"

#include <nlohmann/json.hpp>

#include "harness/number_text.hpp"

namespace course {

std::string count_table(const emu::Report& mine, const emu::Report& solution) {
  if (mine.launches.empty()) return "";
  std::vector<std::vector<std::string>> table = {{"  counts", "yours", "solution"}};
  const auto add_row = [&](std::string name, uint64_t yours, uint64_t theirs) {
    std::ranges::replace(name, '_', ' ');
    if (yours != 0 || theirs != 0)
      table.push_back({"  " + name, fmt::to_string(yours), fmt::to_string(theirs)});
  };
  add_row("launches", mine.launches.size(), solution.launches.size());
  add_row("span", mine.span, solution.span);
  for (size_t index = 0; index < emu::count_names.size(); ++index) {
    add_row(emu::count_names[index], mine.total().values[index], solution.total().values[index]);
  }
  if (solution.launches.empty()) {
    for (auto& row : table) row.pop_back();
  }
  return '\n' + aligned_table(table, 1);
}

static std::string time_cell(const nlohmann::json& entry) {
  if (!entry.contains("microseconds")) return entry.at("status");
  return decimals(entry.at("microseconds"), 1) + " us";
}

static const nlohmann::json* entry_of(const nlohmann::json& comparison, const std::string& id) {
  for (const nlohmann::json& entry : comparison.at("steps")) {
    if (entry.at("id") == id) return &entry;
  }
  return nullptr;
}

std::string time_table(const std::string& id, const std::string& mine,
                       const std::string& solutions) {
  const nlohmann::json my_run = nlohmann::json::parse(mine);
  const nlohmann::json their_run = nlohmann::json::parse(solutions);
  std::vector<std::vector<std::string>> table;
  std::string failures;
  for (const nlohmann::json& comparison : my_run.at("comparisons")) {
    const nlohmann::json* yours = entry_of(comparison, id);
    if (yours == nullptr) continue;
    table.push_back({fmt::format("  {} ({} elements)", comparison.at("label").get<std::string>(),
                                 comparison.at("size").dump())});
    table.push_back({"    yours", time_cell(*yours)});
    failures += yours->value("message", "");
    for (const nlohmann::json& same : their_run.at("comparisons")) {
      const auto agrees = [&](const char* key) { return same.at(key) == comparison.at(key); };
      const nlohmann::json* solution = entry_of(same, id);
      if (solution != nullptr && agrees("job") && agrees("label") && agrees("size")) {
        table.push_back({"    solution", time_cell(*solution)});
      }
    }
    for (const nlohmann::json& entry : comparison.at("steps")) {
      if (!entry.at("peer").get<bool>()) continue;
      table.push_back({"    " + entry.at("title").get<std::string>(), time_cell(entry)});
    }
  }
  if (table.empty()) return "\n  The chapter's benchmark does not time this step.\n";
  return fmt::format("\n  times on the {}\n{}{}", my_run.at("device").get<std::string>(),
                     aligned_table(table, 1), failures);
}

}  // namespace course
