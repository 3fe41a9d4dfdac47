#pragma once

#include <optional>
#include <set>

#include "harness/judge/checks.hpp"
#include "harness/plan.hpp"
#include "harness/remote_runner.hpp"

namespace course {

// One call in place of all the cases, for a trace. Without a name it is the first budget case, or
// else the first case that takes any size.
struct Sample {
  std::optional<size_t> size;  // the default is small, and no larger than the case's own
  std::string budget_case;
};

// Puts one step through a chapter's cases, and keeps the smallest failure.
class Judge {
 public:
  explicit Judge(const Trial& trial, std::optional<Sample> sample = {});

  void begin_case(const std::string& name, bool is_edge);

  // Runs the sizes in order, and stops at the first that fails.
  void try_sizes(const std::string& job, const Sizes& sizes, const MakeProblem& make, bool shrinks);
  void try_in_sequence(const std::string& job, const Sizes& sizes, const MakeProblem& make);
  void try_budget(const std::string& job, const std::string& name, size_t size,
                  const MakeProblem& make);
  void try_named_budget(const std::string& job, const std::string& name, Card card, size_t size,
                        const MakeProblem& make);
  void try_large(const std::string& job, const Sizes& sizes, const MakeProblem& make);
  void project_job(const std::string& job, size_t usual_size, const MakeProblem& make);
  void skip(const std::string& job, const std::string& why);

  const Trial& trial() const { return trial_; }
  Verdict conclude();

 private:
  bool is_fast() const { return !trial_.fast_runner.empty(); }
  bool takes(const std::string& job, size_t size, Card card = Card::small) const;
  Problem pose(const std::string& job, size_t size, const MakeProblem& make,
               Card card = Card::small) const;
  std::optional<emu::Report> apply_rules(const std::vector<const BudgetRule*>& rules,
                                         const std::string& name, Problem problem, size_t size);
  Verdict with_cause(const Problem& problem, Verdict verdict) const;
  Verdict attempt(const Problem& problem);
  Verdict attempt_in_scope(const Problem& problem);
  void record_failure(const Problem& problem, size_t size, Verdict verdict,
                      const std::string& circumstances);

  // In observe.cpp, with project_job.
  void choose_sample(const std::string& job, size_t size, const MakeProblem& make,
                     const std::string& budget_case);
  Verdict run_sample();
  std::optional<Problem> pose_for_counting(const std::string& job, size_t size,
                                           const MakeProblem& make, unsigned multiprocessors) const;
  std::optional<emu::Report> count(const Problem& problem);
  void count_at_given_sizes(const std::string& job, size_t usual_size, bool may_grow,
                            const MakeProblem& make);

  Trial trial_;
  Step step_;
  RemoteRunner runner_;
  std::string case_name_;
  bool case_is_edge_ = false;
  unsigned checks_in_case_ = 0;

  Verdict so_far_;  // the tally of cases, the warnings and the costs
  std::optional<Verdict> failure_;
  size_t failing_size_ = SIZE_MAX;
  std::string budget_complaints_;
  bool used_device_ = false;
  std::set<std::string> jobs_tried_;
  std::set<const BudgetRule*> rules_applied_;

  std::optional<Sample> wanted_sample_;
  std::optional<Problem> sample_;
  std::vector<std::string> budget_cases_;
};

// The judge of this process.
Judge& judge();

}  // namespace course
