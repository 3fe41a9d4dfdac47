// Steps beside the library and the memory's limit. docs/performance.md has the method.
#pragma once

#include <deque>
#include <optional>

#include "harness/chapter/field.hpp"
#include "harness/chapter/settings.hpp"
#include "harness/random.hpp"

namespace course {

// Everybody's time on one problem.
struct Comparison {
  std::string job;
  std::string label;
  size_t size = 0;
  size_t least_bytes = 0;
  std::vector<Attempt> attempts;

  // By a step's id or a peer's file name. Empty unless it ran and was right.
  std::optional<double> microseconds(const std::string& id) const;
};

class Bench {
 public:
  Bench(const Settings& settings, Field& field);

  // The chapter's usual size, unless --size gives another.
  size_t size_or(size_t usual) const { return settings_.size.value_or(usual); }
  Random& random() { return random_; }

  // Times all that do the job, or `only` those with these ids.
  const Comparison& compare(const std::string& job, const std::string& label, Problem problem,
                            const std::vector<std::string>& only = {},
                            Timing timing = Timing::resident);

  // A row of the course's speed targets: the peer's time over the step's should reach `ratio`.
  // Targets hold at the usual sizes only.
  void target(const std::string& name, std::optional<double> peer, std::optional<double> step,
              double ratio);
  void target(const Comparison& comparison, const std::string& step, const std::string& peer,
              double ratio);

  // For measurements of a chapter's own design. The first row is the heading.
  Field& field() { return field_; }
  void table(const std::string& title, const std::vector<std::vector<std::string>>& rows);

  // Prints everything, and gives the exit status. A missed target is a result, not a failure.
  int finish() const;

 private:
  struct Target {
    std::string name;
    double measured;
    double wanted;
  };

  std::string table_text(const Comparison& comparison) const;
  std::string json_text() const;

  const Settings& settings_;
  Field& field_;
  Random random_;
  double copy_bandwidth_;  // GB/s, counting what is read and what is written
  std::deque<Comparison> comparisons_;
  std::vector<Target> targets_;
  std::vector<std::pair<std::string, std::vector<std::vector<std::string>>>> tables_;
};

}  // namespace course
