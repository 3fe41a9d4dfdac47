#include "harness/chapter/run.hpp"

#include <iostream>

#include "harness/verdict_json.hpp"

namespace course {

[[gnu::weak]] const char* recorded_estimates() { return "{}"; }

Run::Run(const Settings& settings, Field& field, TableLimit limit)
    : settings_(settings),
      field_(field),
      limit_(std::move(limit)),
      random_(settings.seed),
      out_(settings.json ? nullptr : std::cout.rdbuf()) {}

const Table& Run::table() { return table_ ? *table_ : table_.emplace(open(input_path())); }

std::optional<Outputs> Run::solve_beside(const std::string& job, const Problem& problem) {
  std::optional<Outputs> answer;
  const auto is_step = [](const Step& step) { return !step.is_peer; };
  for (Attempt& attempt : field_.attempt(job, problem, Timing::resident, is_step)) {
    if (attempt.verdict.passed()) answer = std::move(attempt.outputs);
    std::optional<EstimateRow> estimate;
    if (attempt.verdict.passed() && !on_gpu()) {
      const Step& step = *attempt.step;
      static const Projections recorded = projections_from_json_text(recorded_estimates());
      estimate = estimate_row(step, job, field_.projections_of(step), recorded);
      // The solution's time must not pass for that of somebody's own step.
      if (estimate && !estimate->yours && !settings_.plan.empty()) estimate.reset();
    }
    rows_.push_back({job, std::move(attempt), estimate});
  }
  return answer;
}

std::optional<Outputs> Run::solve(const std::string& job, const Problem& problem) {
  std::optional<Outputs> answer = solve_beside(job, problem);
  unanswered_ = unanswered_ || !answer;
  return answer;
}

constexpr const char* fast_mode_note =
    "\nLarge inputs run in the fast mode, on a full-size card. It checks the answer against the\n"
    "CPU's, and looks for writes outside the arrays.\n"
    "Races, unset memory and stray reads are not checked, and nothing is counted.\n"
    "--all-checks does all that too, but slowly.\n";

static std::vector<std::string> cost_cells(const Verdict& verdict) {
  const emu::Report& report = verdict.report;
  if (!verdict.unchecked.empty()) return {"fast mode"};
  if (!report.library_calls.empty() && report.launches.empty()) return {"library"};
  const emu::Counts total = report.total();
  std::vector<std::string> cells = {fmt::to_string(report.launches.size()),
                                    fmt::to_string(report.span)};
  using enum emu::Count;
  for (const emu::Count count : {load_requests, load_sectors, store_sectors, bank_conflicts,
                                 divergent_branches, barriers, shuffles, atomics}) {
    cells.push_back(fmt::to_string(total[count]));
  }
  return cells;
}

std::string Run::table_text() const {
  std::vector<std::vector<std::string>> table = {{"step", "", "time"}};
  if (!on_gpu()) {
    table = {{"", "", "", "", "load", "load", "store", "bank", "divergent"},
             {"step", "", "launches", "span", "requests", "sectors", "sectors", "conflicts",
              "branches", "barriers", "shuffles", "atomics"}};
  }
  const auto is_fast = [](const Row& row) { return !row.attempt.verdict.unchecked.empty(); };
  const auto has_counts = [](const Row& row) {
    return !row.attempt.verdict.report.launches.empty();
  };
  std::string explanations;
  std::vector<EstimateRow> estimates;
  if (std::ranges::any_of(rows_, is_fast)) {
    if (std::ranges::none_of(rows_, has_counts)) table = {{"step"}};
    explanations = fast_mode_note;
  }
  for (const Row& row : rows_) {
    const Step& step = *row.attempt.step;
    const Verdict& verdict = row.attempt.verdict;
    const std::string name = fmt::format("{} {}{}", step.id, step.title,
                                         step.jobs.size() > 1 ? fmt::format(" [{}]", row.job) : "");
    std::vector<std::string>& cells = table.emplace_back();
    cells = {name, name_of(verdict.status)};
    if (verdict.passed() && on_gpu()) {
      cells.push_back(decimals(row.attempt.times.median, 1) + " us");
    } else if (verdict.passed()) {
      std::ranges::copy(cost_cells(verdict), std::back_inserter(cells));
    }
    if (row.estimate &&
        std::ranges::count(estimates, row.estimate->name, &EstimateRow::name) == 0) {
      estimates.push_back(*row.estimate);
    }
    if (verdict.status != Status::not_started && !explain(verdict).empty()) {
      explanations += fmt::format("\n{}: {}\n{}", name, name_of(verdict.status), explain(verdict));
    }
  }
  return aligned_table(table, 2) + estimate_table(estimates, "") + explanations;
}

// The result is spliced in as text: it can hold millions of numbers, and floats keep their digits.
std::string Run::json_text() const {
  nlohmann::json steps = nlohmann::json::array();
  for (const Row& row : rows_) {
    nlohmann::json& step = steps.emplace_back(step_json(*row.attempt.step, row.attempt.verdict));
    step["job"] = row.job;
    if (on_gpu() && row.attempt.verdict.passed()) step["microseconds"] = row.attempt.times.median;
    if (!row.estimate) continue;
    const ProjectedTime& time = *row.estimate->shown();
    step["estimate"] = {{"estimated_for", emu::chosen_card().label()},
                        {"size", row.estimate->size},
                        {"estimate_us", time.microseconds},
                        {"bound", name_of(time.bound)}};
  }
  std::string result;
  for (const Result& entry : results_) {
    result += fmt::format("{}\"{}\": {}", result.empty() ? "" : ", ", entry.key, entry.json);
  }
  return fmt::format("{{\n\"backend\": \"{}\",\n{}\"result\": {{{}}},\n\"steps\": {}\n}}\n",
                     name_of(field_.device().backend()),
                     settings_.size ? fmt::format("\"seed\": {},\n", settings_.seed) : "", result,
                     printable(steps));
}

int Run::finish() {
  if (settings_.json) std::cout << json_text();
  out_ << "\nbackend: " << name_of(field_.device().backend())
       << (on_gpu() ? fmt::format(" ({})", field_.device().name()) : " (counts and estimates)");
  if (settings_.size) out_ << ", seed " << settings_.seed;
  out_ << '\n' << table_text() << '\n';
  for (const Result& entry : results_) {
    if (!entry.for_people.empty()) out_ << entry.key << ": " << entry.for_people << '\n';
  }
  if (unanswered_) std::cerr << "No step gave a right answer to report.\n";

  const bool failed = std::ranges::any_of(
      rows_, [](const Row& row) { return is_failure(row.attempt.verdict.status); });
  return failed || unanswered_ ? 1 : 0;
}

}  // namespace course
