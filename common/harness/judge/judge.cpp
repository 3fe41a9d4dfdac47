#include "harness/judge/judge.hpp"

#include <stdexcept>

#include "harness/judge/budget.hpp"

namespace course {

Judge::Judge(const Trial& trial, std::optional<Sample> sample)
    : trial_(trial),
      step_(parse_step(trial.manifest)),
      runner_(is_fast() ? trial.fast_runner : trial.runner, trial.seconds_per_call),
      wanted_sample_(std::move(sample)) {}

void Judge::begin_case(const std::string& name, bool is_edge) {
  case_is_edge_ = is_edge;
  case_name_ = name;
  checks_in_case_ = 0;
}

// After a failure only smaller inputs are of interest, and after a timeout none are worth the wait.
bool Judge::takes(const std::string& job, size_t size, Card card) const {
  return !wanted_sample_ && !trial_.projects && is_fast() == (card == Card::full_and_fast) &&
         step_.jobs.contains(job) && size < failing_size_ && size <= step_.slow_above &&
         (!failure_ || failure_->status != Status::timeout);
}

// The data depend on nothing that ran before, so that the seed alone replays them.
Problem Judge::pose(const std::string& job, size_t size, const MakeProblem& make, Card card) const {
  // The cases are small, so a kernel that gets nowhere can be stopped early.
  constexpr uint64_t max_idle_steps = uint64_t{1} << 25;
  Random random =
      Random(trial_.seed).branch(fmt::format("{} {} {}", case_name_, checks_in_case_, size));
  Problem problem = make(size, random);
  problem.call.job = job;
  problem.call.bare = trial_.under_sanitizer;
  problem.call.emulator.seed = random.bits();
  problem.call.emulator.max_idle_steps = max_idle_steps;
  problem.call.emulator.full_card = card != Card::small;
  problem.call.emulator.fast = card == Card::full_and_fast;
  problem.call.emulator.cores = trial_.cores;
  return problem;
}

Verdict Judge::attempt(const Problem& problem) {
  // compute-sanitizer takes every failed CUDA call for the step's fault.
  if (trial_.under_sanitizer && !problem.provokes.empty()) return {};
  Reply reply = runner_.call(problem.call);
  if (!trial_.scope.faults && reply.end == Reply::End::returned) {
    std::erase_if(reply.report.findings, std::not_fn(&emu::Finding::endless));
  }
  Verdict verdict = assess(problem, reply);
  ++so_far_.cases;
  jobs_tried_.insert(problem.call.job);
  // The reply comes from the step's process, which must not be able to excuse itself from a case.
  size_t bytes = 0;
  for (const Argument& argument : problem.call.arguments) bytes += argument.bytes;
  if (verdict.status == Status::skipped && bytes < 256 * mebibyte) verdict.status = Status::crashed;
  if (verdict.status == Status::skipped) {
    skip(problem.call.job, "needs a larger device");
    return {};
  }
  if (!reply.printed.empty() && (!verdict.passed() || so_far_.message.empty())) {
    (verdict.passed() ? so_far_ : verdict).message += fmt::format(
        "the step printed:\n{}{}", reply.printed, reply.printed.ends_with('\n') ? "" : "\n");
  }
  if (!verdict.passed()) return verdict;

  for (const emu::Finding& warning : verdict.report.findings) {
    std::vector<emu::Finding>& seen = so_far_.report.findings;
    if (std::ranges::find(seen, warning.locations, &emu::Finding::locations) == seen.end()) {
      seen.push_back(warning);
    }
  }
  used_device_ =
      used_device_ || !reply.report.launches.empty() || !reply.report.library_calls.empty();
  so_far_.works_on_host = so_far_.works_on_host || fetches_input(step_, problem.call, reply.report);
  if (budget_complaints_.empty() && !check_own_work(step_, reply.report).empty()) {
    Call located = problem.call;
    located.emulator.count = true;
    budget_complaints_ = check_own_work(step_, runner_.call(located).report);
  }
  return verdict;
}

Verdict Judge::attempt_in_scope(const Problem& problem) {
  const auto is_misaligned = [](const Argument& each) { return each.placement.offset != 0; };
  const bool is_edge = case_is_edge_ || problem.size <= 1 || problem.beyond_limit ||
                       std::ranges::any_of(problem.call.arguments, is_misaligned);
  return (is_edge ? trial_.scope.edges : trial_.scope.ordinary) ? attempt(problem) : Verdict{};
}

void Judge::record_failure(const Problem& problem, size_t size, Verdict verdict,
                           const std::string& circumstances) {
  verdict.message += fmt::format("{}failing input, from \"{}\":\n{}",
                                 problem.call.emulator.full_card ? "" : "smallest ", case_name_,
                                 problem.call.describe());
  if (!problem.note.empty()) verdict.message += fmt::format("  {}\n", problem.note);
  if (problem.call.emulator.full_card) {
    verdict.message += fmt::format("  on a full-size card, of {} multiprocessors\n",
                                   emu::full_card_multiprocessors);
  }
  verdict.message += circumstances;
  verdict.report.launches.clear();
  FAIL_CHECK(verdict.message);
  failure_ = std::move(verdict);
  failing_size_ = size;
}

void Judge::try_sizes(const std::string& job, const Sizes& sizes, const MakeProblem& make,
                      bool shrinks) {
  ++checks_in_case_;
  if (shrinks && !sizes.empty()) choose_sample(job, sizes.back(), make, "");
  size_t untried = 0;  // the least size above all that have passed
  for (size_t size : sizes) {
    if (!takes(job, size)) continue;
    Problem problem = pose(job, size, make);
    const bool had_history = runner_.has_history();
    Verdict verdict = attempt_in_scope(problem);
    if (verdict.passed()) {
      untried = size + 1;
      continue;
    }
    const auto attempt_afresh = [&](const Problem& again) {
      runner_.stop();
      return attempt_in_scope(again);
    };
    const bool worth_repeating = verdict.status != Status::timeout;
    if (worth_repeating && had_history && attempt_afresh(problem).passed()) {
      return record_failure(problem, size, verdict,
                            "The same input passes as a program's first call. Does an earlier call "
                            "leave something behind, such as a __device__ variable?\n");
    }
    while (shrinks && worth_repeating && untried < size) {
      const size_t middle = untried + (size - untried) / 2;
      Problem smaller = pose(job, middle, make);
      if (Verdict other = attempt_afresh(smaller); other.passed()) {
        untried = middle + 1;
      } else {
        size = middle;
        problem = std::move(smaller);
        verdict = std::move(other);
      }
    }
    return record_failure(problem, size, verdict, "");
  }
}

void Judge::try_in_sequence(const std::string& job, const Sizes& sizes, const MakeProblem& make) {
  if (!trial_.scope.edges || !takes(job, std::ranges::max(sizes))) return;
  std::string earlier_calls;
  for (const size_t size : sizes) {
    ++checks_in_case_;
    Problem problem = pose(job, size, make);
    problem.call.keep_scratch = !earlier_calls.empty();
    if (const Verdict verdict = attempt(problem); !verdict.passed()) {
      return record_failure(problem, std::ranges::max(sizes), verdict, earlier_calls);
    }
    earlier_calls =
        fmt::format("The scratch memory holds what a call on {} elements left there.\n", size);
  }
}

// The fast mode only sees that a step went astray. The hooks can say where.
Verdict Judge::with_cause(const Problem& problem, Verdict verdict) const {
  if (verdict.status != Status::crashed && verdict.status != Status::fault) return verdict;
  Call call = problem.call;
  call.emulator.fast = false;
  const Verdict hooked =
      assess(problem, RemoteRunner(trial_.runner, trial_.seconds_per_call).call(call));
  return hooked.status == Status::fault ? hooked : verdict;
}

void Judge::try_large(const std::string& job, const Sizes& sizes, const MakeProblem& make) {
  ++checks_in_case_;
  so_far_.has_large_cases = so_far_.has_large_cases || step_.jobs.contains(job);
  // Thrust runs as a loop on one core here, and its phases are not the learner's work.
  constexpr size_t most_for_library = 1'100'009;
  for (size_t size : sizes) {
    if (step_.library) size = std::min(size, most_for_library);
    if (failure_ || !takes(job, size, Card::full_and_fast)) continue;
    Problem problem = pose(job, size, make, Card::full_and_fast);
    Verdict verdict = attempt_in_scope(problem);
    if (verdict.passed()) continue;
    // Calls this large take too long for a search, so the size is only halved.
    while (size > 1 && verdict.status != Status::timeout) {
      runner_.stop();
      Problem smaller = pose(job, size / 2, make, Card::full_and_fast);
      Verdict other = attempt_in_scope(smaller);
      if (other.passed()) break;
      size /= 2;
      problem = std::move(smaller);
      verdict = std::move(other);
    }
    record_failure(problem, size, with_cause(problem, verdict), "");
  }
}

// Gives what the problem cost, unless the step failed on it.
std::optional<emu::Report> Judge::apply_rules(const std::vector<const BudgetRule*>& rules,
                                              const std::string& name, Problem problem,
                                              size_t size) {
  if (!trial_.scope.ordinary) return std::nullopt;
  problem.call.emulator.count = !is_fast();
  const Verdict verdict = attempt(problem);
  if (!verdict.passed()) {
    record_failure(problem, size, verdict, "");
    return std::nullopt;
  }
  std::string complaints;
  for (const BudgetRule* rule : rules) {
    rules_applied_.insert(rule);
    complaints += check_rule(*rule, verdict.report, problem.size);
  }
  if (budget_complaints_.empty() && !complaints.empty()) {
    budget_complaints_ =
        fmt::format("{}measured on {} elements ({})\n", complaints, problem.size, name);
  }
  return verdict.report;
}

void Judge::try_budget(const std::string& job, const std::string& name, size_t size,
                       const MakeProblem& make) {
  ++checks_in_case_;
  choose_sample(job, size, make, name);
  if (trial_.projects) return project_job(job, size, make);
  if (trial_.on_gpu || !takes(job, size)) return;
  std::vector<const BudgetRule*> rules;
  for (const BudgetRule& rule : step_.budget) {
    if (rule.on.empty() || rule.on == name) rules.push_back(&rule);
  }
  if (const auto cost = apply_rules(rules, name, pose(job, size, make), size)) {
    std::ranges::copy(cost->launches, std::back_inserter(so_far_.report.launches));
    std::ranges::copy(cost->library_calls, std::back_inserter(so_far_.report.library_calls));
    so_far_.report.span += cost->span;
  }
}

void Judge::try_named_budget(const std::string& job, const std::string& name, Card card,
                             size_t size, const MakeProblem& make) {
  ++checks_in_case_;
  std::vector<const BudgetRule*> rules;
  for (const BudgetRule& rule : step_.budget) {
    if (rule.on == name && step_.jobs.contains(job)) rules.push_back(&rule);
  }
  if (trial_.on_gpu || rules.empty()) return;
  if (card == Card::full_and_fast) {
    so_far_.has_large_cases = true;
    rules_applied_.insert(rules.begin(), rules.end());  // in the other trial, if this is not it
  }
  if (takes(job, size, card)) apply_rules(rules, name, pose(job, size, make, card), size);
}

void Judge::skip(const std::string& job, const std::string& why) {
  const std::string entry = fmt::format("{} ({})", case_name_, why);
  if (step_.jobs.contains(job) && std::ranges::count(so_far_.skipped, entry) == 0) {
    so_far_.skipped.push_back(entry);
  }
}

Verdict Judge::conclude() {
  if (wanted_sample_) return run_sample();
  if (trial_.projects) {
    runner_.stop();
    return {.report = so_far_.report, .projections = so_far_.projections};
  }
  if (failure_) {
    failure_->cases = so_far_.cases;
    return *failure_;
  }
  const bool ran_all = trial_.scope.ordinary && trial_.scope.edges;
  if (ran_all && !is_fast() &&
      (jobs_tried_.size() != step_.jobs.size() ||
       (!trial_.on_gpu && rules_applied_.size() != step_.budget.size()))) {
    throw std::logic_error("a job or a budget rule of step " + step_.id + " has no case");
  }
  if (const sys::Outcome end = runner_.stop(); trial_.under_sanitizer && !end.succeeded()) {
    return {Status::fault, so_far_.message + end.output};
  }
  if (!used_device_ && so_far_.cases != 0 && !is_fast() && !trial_.on_gpu)
    so_far_.works_on_host = true;
  if (!budget_complaints_.empty() && trial_.scope.budget) {
    so_far_.status = Status::over_budget;
    so_far_.message =
        "The answers are right, but not by this step's method.\n" + budget_complaints_;
  }
  return so_far_;
}

}  // namespace course
