// What the estimates are compared with Nsight Compute on: the course's solutions and slow variants,
// and the whole programs of tuning/ and unseen/.
#pragma once

#include "emulator/report/report.hpp"
#include "harness/plan.hpp"
#include "support/course.hpp"

namespace course::test {

struct Subject {
  std::string name;  // "1.3", "1.3: a variant's name" or "tuning/memory.cu"
  std::string set;   // "course", "tuning" or "unseen"
  std::optional<ChosenStep> step;
  std::string source;  // of a step
};

// Those whose name matches COURSE_ESTIMATES, which is a regular expression, or else `usual`.
std::vector<Subject> chosen_subjects(const std::string& usual);

// One call of a step, or one launch of a program.
struct Trip {
  std::string job;  // or the kernel
  size_t size = 0;  // in elements; of a launch, in threads
  std::vector<emu::Workload> launches;
};

std::vector<Trip> count_on_emulator(const Subject& subject);

// Makes a step's calls, but has no runner yet.
Trial trial_of(const Subject& subject);

// Such as measured/h100.json, which holds the microseconds of each launch of each subject.
sys::Path measured_file(const std::string& card);

}  // namespace course::test
