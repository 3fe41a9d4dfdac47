#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "harness/problem.hpp"
#include "harness/projection.hpp"

namespace course {

enum class Status : uint8_t {
  passed,
  not_started,
  compile_error,
  wrong,
  fault,
  over_budget,
  timeout,
  crashed,
  unsupported,
  skipped,    // only in `run` and `bench`: the input is beyond the step
  unreadable  // only in grading: what was handed in cannot be read
};

constexpr bool is_failure(Status status) {
  return status != Status::passed && status != Status::not_started && status != Status::skipped;
}

const char* name_of(Status status);
Status status_named(const std::string& name);

struct Verdict {
  Status status = Status::passed;
  std::string message = {};  // whole lines
  // Its findings include warnings. Its launches are those of the budget cases.
  emu::Report report = {};
  unsigned cases = 0;
  std::vector<std::string> skipped = {};    // the cases that need a GPU, or a larger one
  std::vector<std::string> unchecked = {};  // each completes "Not checked: "
  bool has_large_cases = false;             // which are left to a trial in the fast mode
  bool works_on_host = false;  // it launches nothing, or copies its input back to the host
  std::vector<Projection> projections = {};  // only from a trial that asks for them

  bool passed() const { return status == Status::passed; }
};

std::string to_json_text(const Verdict& verdict);
Verdict verdict_from_json_text(const std::string& json);

// What one reply shows.
Verdict assess(const Problem& problem, const Reply& reply);

}  // namespace course
