// From a step file to a verdict: compile it, link it into a runner, and have the chapter's checks
// judge that runner from a process of their own.
#pragma once

#include "course/catalog.hpp"
#include "course/step_builder.hpp"
#include "harness/plan.hpp"

namespace course {

struct CheckSettings {
  uint64_t seed = 0;
  bool on_emulator = true;
  bool on_gpu = false;     // after the emulator, which keeps kernels that hang off the card
  bool with_nvcc = false;  // the emulator accepts calls between host and device that nvcc does not
  bool sanitize = false;   // on the GPU, under each of compute-sanitizer's tools too
  sys::Path cache = {};    // remembers the files that nvcc accepted; empty for none
  double seconds_per_call = 10;
  bool with_large_cases = true;     // in the emulator's fast mode,
  unsigned cores = 0;               // on this many cores; 0 is all
  sys::Command runner_prefix = {};  // what a step's process runs under, such as a sandbox
  CaseScope scope = {};
};

// The targets that must be built before steps of a chapter can be checked.
std::vector<std::string> targets_for_checking(const ChapterInfo& chapter, bool on_gpu);

// Without comments and white space.
std::vector<std::string> tokens_of(const std::string& contents);

// Whether the source has the same tokens as the skeleton or as the blank.
bool is_untouched(const ChosenStep& chosen, const std::string& source);

// Whether a file is missing or untouched.
bool is_not_started(const ChosenStep& chosen, const sys::Path& file);

// Whether it is a `fix` or a `fast` as given. What the checks say of it is where the work begins.
bool has_first_diagnosis(const ChosenStep& chosen, const sys::Path& file);

// What to say about such a file.
Verdict not_started_verdict(const sys::Path& file);

// Where a GPU is usable: whether the step needs a higher compute capability than it has.
bool needs_newer_card(const Installation& installation, const Step& step);

// Builds `folder`/runner-BACKEND from the file.
PlannedStep build_runner(const Installation& installation, const ChosenStep& chosen,
                         const sys::Path& file, Backend backend, const sys::Path& folder);

// Has the chapter's checks judge a runner. What they write goes beside `folder`.
Verdict run_checks(const ChosenStep& chosen, const Trial& trial, const sys::Path& folder,
                   const std::stop_token& stop = {});

// Judges the file even if it is not started. `folder` is for what gets built.
Verdict judge_file(const Installation& installation, const ChosenStep& chosen,
                   const sys::Path& file, const CheckSettings& settings, const sys::Path& folder);

}  // namespace course
