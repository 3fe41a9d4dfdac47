#include "commands/grade/shards.hpp"

#include <regex>
#include <set>

#include "base/options.hpp"
#include "base/text.hpp"

namespace course::grading {

Shard parse_shard(const std::string& word) {
  std::smatch parts;
  if (std::regex_match(word, parts, std::regex(R"((\d{1,6})/(\d{1,6}))"))) {
    const Shard shard{std::stoul(parts[1]), std::stoul(parts[2])};
    if (shard.index >= 1 && shard.index <= shard.count) return shard;
  }
  throw sys::UsageError(fmt::format("--shard takes I/N, with I from 1 to N, not \"{}\"", word));
}

std::vector<Student> students_of(const Shard& shard, const std::vector<Student>& all) {
  std::vector<Student> share;
  for (size_t index = shard.index - 1; index < all.size(); index += shard.count) {
    share.push_back(all[index]);
  }
  return share;
}

nlohmann::json merge_shards(const std::vector<std::string>& folders) {
  nlohmann::json merged;
  std::set<size_t> seen;
  std::map<std::string, nlohmann::json> students;
  for (const sys::Path folder : folders) {
    if (!exists(folder / "grades.json")) {
      throw sys::UsageError(
          fmt::format("\"{}\" has no grades.json. Has that shard finished?", folder.string()));
    }
    nlohmann::json shard = nlohmann::json::parse(sys::read_file(folder / "grades.json"));
    // Version 0.1 had neither of these, and did not record the use of nvcc.
    shard.emplace("late_penalty", 0.0);
    shard.emplace("groups", nlohmann::json::object());
    if (merged.is_null()) merged = shard;
    if (!merged.contains("nvcc") && shard.contains("nvcc")) merged["nvcc"] = shard["nvcc"];
    for (const std::string key : {"seed", "backend", "nvcc", "steps", "over_budget", "late_penalty",
                                  "groups", "shards", "roster"}) {
      if ((key == "nvcc" && !shard.contains(key)) || shard.at(key) == merged.at(key)) continue;
      throw sys::UsageError(fmt::format("\"{}\" and \"{}\" differ in their {}", folder.string(),
                                        folders.front(), key));
    }
    if (!seen.insert(shard.at("shard").get<size_t>()).second) {
      throw sys::UsageError(fmt::format("shard {} is given twice", shard["shard"].dump()));
    }
    merged["sandbox"] = merged.at("sandbox") && shard.at("sandbox");
    merged["solutions"].update(shard.at("solutions"));
    for (const nlohmann::json& student : shard.at("students")) {
      students[student.at("student")] = student;
    }
  }
  for (size_t index = 1; index <= merged.at("shards"); ++index) {
    if (seen.contains(index)) continue;
    throw sys::UsageError(fmt::format("shard {}/{} is missing", index, merged["shards"].dump()));
  }
  merged["shard"] = merged["shards"] = 1;
  merged["students"].clear();
  for (const auto& [name, student] : students) merged["students"].push_back(student);
  return merged;
}

}  // namespace course::grading
