// Steps that were built apart from the chapter's executable, such as the learner's, and how to
// reach them.
#pragma once

#include <string>
#include <vector>

#include "base/process.hpp"
#include "harness/step.hpp"
#include "harness/verdict.hpp"

namespace course {

struct PlannedStep {
  Step step;
  sys::Command runner;            // empty if there is nothing to run,
  Verdict obstacle;               // and then this says why
  sys::Command fast_runner = {};  // on the emulator, for large inputs
  std::vector<Projection> projections = {};
};

// What counts towards a verdict. Grading narrows it, to find out which groups of cases pass.
struct CaseScope {
  bool ordinary = true;
  bool edges = true;
  bool faults = true;  // without them, a call is judged by its outputs
  bool budget = true;
};

// What a chapter's checks need to know in order to judge one step.
struct Trial {
  std::string manifest;
  sys::Command runner;
  bool on_gpu = false;
  bool under_sanitizer = false;
  uint64_t seed = 0;
  double seconds_per_call = 0;
  // With this, only the large cases run, and `runner` only names the cause of a crash.
  sys::Command fast_runner = {};
  unsigned cores = 0;  // for the fast mode; 0 is all
  CaseScope scope = {};
  // In place of all the cases, each job's first budget case runs at the sizes that a projection
  // needs,
  bool projects = false;
  std::vector<size_t> sizes = {};  // or at these, on a full-size card; 0 is the case's own
  std::string calls_file = {};     // the calls are written there in place of being made
};

std::string to_json_text(const std::vector<PlannedStep>& plan);
std::vector<PlannedStep> plan_from_json_text(const std::string& json);

std::string to_json_text(const Trial& trial);
Trial trial_from_json_text(const std::string& json);

}  // namespace course
