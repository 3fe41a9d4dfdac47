// The calls that give no verdict: one for a trace, and those that an estimate is made from.
#include <stdexcept>

#include "harness/estimate_table.hpp"
#include "harness/judge/judge.hpp"
#include "harness/protocol.hpp"

namespace course {

void Judge::choose_sample(const std::string& job, size_t size, const MakeProblem& make,
                          const std::string& budget_case) {
  if (!wanted_sample_ || !step_.jobs.contains(job)) return;
  if (!budget_case.empty()) budget_cases_.push_back(budget_case);
  const bool best_so_far = budget_case.empty() ? !sample_ : budget_cases_.size() == 1;
  const std::string& name = wanted_sample_->budget_case;
  if (name.empty() ? !best_so_far : name != budget_case) return;
  constexpr size_t small = 300;  // one full block of the usual size, and one that is not
  sample_ = pose(job, wanted_sample_->size.value_or(std::min(size, small)), make);
  sample_->call.emulator.count = true;
  sample_->call.emulator.order = emu::BlockOrder::forward;
}

Verdict Judge::run_sample() {
  if (!sample_) {
    std::string names;
    for (const std::string& name : budget_cases_) names += fmt::format(" \"{}\"", name);
    throw std::runtime_error(fmt::format("step {} has no such case. It has:{}", step_.id,
                                         names.empty() ? " none by name" : names));
  }
  const Reply reply = runner_.call(sample_->call);
  Verdict verdict = assess(*sample_, reply);
  verdict.message += "input:\n" + sample_->call.describe();
  if (!reply.printed.empty())
    verdict.message += fmt::format("the step printed:\n{}\n", reply.printed);
  return verdict;
}

std::optional<Problem> Judge::pose_for_counting(const std::string& job, size_t size,
                                                const MakeProblem& make,
                                                unsigned multiprocessors) const {
  if (size > step_.slow_above) return std::nullopt;
  Problem problem = pose(job, size, make, Card::full);
  if (problem.size > realistic_size) return std::nullopt;
  problem.call.emulator.count = true;
  problem.call.emulator.own_multiprocessors = multiprocessors;
  return problem;
}

std::optional<emu::Report> Judge::count(const Problem& problem) {
  const Reply reply = runner_.call(problem.call);
  // Thrust's plain system and cuBLAS do work that is not counted.
  if (!assess(problem, reply).passed() || reply.report.launches.empty()) return std::nullopt;
  return reply.report;
}

void Judge::count_at_given_sizes(const std::string& job, size_t usual_size, bool may_grow,
                                 const MakeProblem& make) {
  size_t last_size = 0;
  for (const size_t size : trial_.sizes) {
    if (size != 0 && (size <= usual_size || !may_grow)) continue;
    const auto problem =
        pose_for_counting(job, size != 0 ? size : usual_size, make, emu::full_card_multiprocessors);
    if (!problem || std::exchange(last_size, problem->size) == problem->size) continue;
    if (!trial_.calls_file.empty()) {
      save_call(problem->call, trial_.calls_file);
    } else if (const auto report = count(*problem)) {
      std::ranges::copy(report->launches, std::back_inserter(so_far_.report.launches));
      so_far_.projections.push_back({job, {counted_call(problem->size, *report)}});
    }
  }
}

void Judge::project_job(const std::string& job, size_t usual_size, const MakeProblem& make) {
  if (!step_.jobs.contains(job) || !jobs_tried_.insert(job).second) return;
  // Most parts work within one block, and a case of a few elements is not about its size.
  const bool may_grow = step_.kind != StepKind::part && usual_size >= 256;
  if (!trial_.sizes.empty()) return count_at_given_sizes(job, usual_size, may_grow, make);

  const auto count_at = [&](size_t size, unsigned multiprocessors) -> std::optional<CountedCall> {
    const auto problem = pose_for_counting(job, size, make, multiprocessors);
    const auto report = problem ? count(*problem) : std::nullopt;
    if (!problem || !report) return std::nullopt;
    return counted_call(problem->size, *report);
  };
  if (auto projection = project(job, usual_size, may_grow, count_at)) {
    so_far_.projections.push_back(std::move(*projection));
  }
}

}  // namespace course
