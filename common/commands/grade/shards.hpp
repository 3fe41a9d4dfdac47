// Sharing a class among the jobs of a cluster.
#pragma once

#include <nlohmann/json.hpp>

#include "commands/grade/submissions.hpp"

namespace course::grading {

struct Shard {
  size_t index = 1;  // from 1
  size_t count = 1;
};

// From "I/N".
Shard parse_shard(const std::string& word);

std::vector<Student> students_of(const Shard& shard, const std::vector<Student>& all);

// Refuses shards that were graded differently, or that do not make up the class exactly.
nlohmann::json merge_shards(const std::vector<std::string>& folders);

}  // namespace course::grading
