// One file to be judged. A job has a process of its own, so that not even a file that upsets the
// rewriter or the checks can end the grading of the others.
#pragma once

#include <nlohmann/json.hpp>

#include "commands/grade/own_headers.hpp"
#include "commands/grade/sandbox.hpp"
#include "course/context.hpp"

namespace course::grading {

// The same for the whole class.
struct Conditions {
  uint64_t seed = 0;
  std::vector<std::string> extras;
  Sandbox sandbox;
  bool with_nvcc = true;  // where it is installed
  double seconds_per_call = 10;
  double seconds_per_file = 300;
  bool by_groups = false;
};

// --seed, --extra, --timeout and --no-nvcc.
Conditions conditions_from(const sys::Options& given);

// An element of "steps" as `check --json` prints it, with "microseconds" on a GPU, and "groups",
// "works_on_host" and "limits" where they apply. Throws if the job itself failed.
nlohmann::json run_job(const Conditions& conditions, const Step& step, const Sources& sources);

}  // namespace course::grading
