// Steps beside the library and the memory's limit. docs/performance.md has the method.
#pragma once

#include "harness/chapter/bench_report.hpp"
#include "harness/chapter/settings.hpp"

namespace course {

class Bench {
 public:
  Bench(const Settings& settings, Field& field);

  // Data of the chapter's usual size, unless --size gives another.
  Data data(size_t usual_size, Distribution distribution = Distribution::uniform) const {
    return {settings_.size.value_or(usual_size), distribution, Random(settings_.seed)};
  }

  // Times all that do the job, or `only` those with these ids.
  const Comparison& compare(const std::string& job, const std::string& label,
                            const Problem& problem, const std::vector<std::string>& only = {},
                            Timing timing = Timing::resident);

  // A row of the course's speed targets: the peer's time over the step's should reach `ratio`.
  // Targets hold at the usual sizes only.
  void target(const std::string& name, std::optional<double> peer, std::optional<double> step,
              double ratio);
  void target(const Comparison& comparison, const std::string& step, const std::string& peer,
              double ratio);

  // Does nothing without --sweep.
  void sweep(const std::string& label, const Side& step, const Side& peer,
             size_t largest_size = largest_sweep_size);
  // A target for the lowest ratio of the latest sweep, if that ran at all sizes.
  void target_worst(double ratio);
  // The sweeps that follow count for this job in the README's table; with "", for none.
  void headline(const std::string& job) { headline_ = job; }

  // For measurements of a chapter's own design. The first row is the heading.
  Field& field() { return field_; }
  void table(const std::string& title, const std::vector<std::vector<std::string>>& rows);

  const BenchReport& report() const { return report_; }
  // Prints the rest, and gives the exit status. A missed target is a result, not a failure.
  int finish() const;

 private:
  void show(const std::string& progress) const;

  const Settings& settings_;
  Field& field_;
  BenchReport report_;
  std::string headline_;
  bool latest_sweep_ran_ = false;  // if so, it is the last in the report
};

}  // namespace course
