// What a step's JSON file says about it. docs/architecture.md describes the keys.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "base/files.hpp"

namespace course {

struct BudgetRule {
  std::string says;   // what "this step passes only if it" does: "reads the input once"
  std::string count;  // one of the emulator's counts, or of budget.cpp's
  std::string per;    // such as "call", "element" or "block"
  std::string on;     // the name of a budget case; empty for all
  double at_least = 0;
  double at_most = 0;
};

// In the order in which a chapter has them, but that a part comes before its numbered step.
enum class StepKind : uint8_t {
  part,      // 7.4a: a piece that step 7.4 builds on
  numbered,  // 7.4
  fix,       // 7.fix: a kernel with bugs
  fast,      // 7.fast: a right kernel that is over its budget
  own        // 7.own: a new problem
};

struct Step {
  std::string id;    // "1.3"; for a peer of the benchmark, the name of its file
  std::string file;  // "01_block_max/step3_sequential.cu"
  std::string title;
  std::map<std::string, std::string> jobs;  // the host function for each
  StepKind kind = StepKind::numbered;
  bool optional = false;  // off the short path; all steps are, but for the numbered ones
  bool is_peer = false;
  bool tuned = false;
  bool library = false;  // may call Thrust
  bool may_copy_to_host = false;
  uint64_t slow_above = UINT64_MAX;  // larger problems are skipped
  double compute_capability = 0;     // the least that a GPU must have
  std::string needs_header;          // of a peer that not every Toolkit can build
  unsigned points = 1;
  std::vector<std::string> forbidden_headers;  // those that would give the step away
  std::vector<std::string> forbidden_in_cub;   // words in the names of the parts that would
  std::vector<BudgetRule> budget;
  std::string manifest;  // all of the above as JSON, for other processes

  // Sorts the steps of one chapter.
  std::tuple<unsigned, StepKind, std::string> position() const;

  // The names of its host functions, each once: one template may do several jobs.
  std::vector<std::string> functions() const;

  // The chapter's header that declares its host functions.
  const char* header() const;
};

// Whether a file in a chapter's folder is a step's JSON file.
bool describes_step(const sys::Path& file);

// From such a file, or from "NN_chapter/harness/library/NAME.json".
Step read_step(const sys::Path& json_file);
sys::Path chapter_folder_of(const sys::Path& json_file);

Step parse_step(const std::string& manifest);

}  // namespace course
