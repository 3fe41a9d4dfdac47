#pragma once

#include <memory>
#include <vector>

#include "harness/device/local_runner.hpp"
#include "harness/plan.hpp"

namespace course {

// A step or a library peer, with the means to call it.
struct Contender {
  Step step;
  std::unique_ptr<Runner> runner;            // null if there is nothing to run,
  Verdict obstacle;                          // and then this says why
  std::unique_ptr<Runner> fast_runner = {};  // the emulator's, for large problems
  std::vector<Projection> projections = {};  // of a step that was built apart
};

// How one contender did on one problem.
struct Attempt {
  const Step* step = nullptr;
  Verdict verdict;
  Times times;
  Outputs outputs;
};

// What the chapter's harness/estimates.json holds. The build defines it, if there is such a file.
const char* recorded_estimates();

// The steps, in order, and then the peers.
class Field {
 public:
  // With a plan, its steps take the place of those that are linked in.
  Field(Device& device, const std::string& plan_file);

  using Filter = std::function<bool(const Step&)>;

  // Gives the problem to every contender that does the job. Only the last right answer of a step
  // keeps its outputs, since they can be large.
  std::vector<Attempt> attempt(const std::string& job, const Problem& problem, Timing timing,
                               const Filter& wanted);

  // Of a step that was built apart.
  const std::vector<Projection>& projections_of(const Step& step) const;

  bool has(const std::string& id) const;
  Device& device() const { return device_; }

  size_t most_checked = SIZE_MAX;    // larger problems run in the emulator's fast mode
  double start_up_microseconds = 0;  // what finding the device and starting its runtime took

 private:
  Device& device_;
  std::vector<Contender> contenders_;
};

}  // namespace course
