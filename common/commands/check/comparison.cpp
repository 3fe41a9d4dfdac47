#include "commands/check/comparison.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "commands/check/cost_tables.hpp"
#include "course/estimates.hpp"
#include "harness/estimate_table.hpp"

namespace course {

// The solution's costs are worked out once, so that a re-check takes no longer for showing them.
// They hold until one of the files in `sources` changes.
static std::string remembered(const Context& context, std::string key,
                              const std::vector<sys::Path>& sources,
                              const std::function<std::string()>& work_out) {
  for (const sys::Path& source : sources) {
    key += fmt::format("\"{}\"{}", source.string(),
                       std::filesystem::last_write_time(source).time_since_epoch().count());
  }
  const sys::Path file = context.cache() / ("costs-" + sys::digest(key));
  if (!std::filesystem::exists(file)) sys::write_file(file, work_out());
  return sys::read_file(file);
}

std::string compare_counts(const Context& context, const ChosenStep& chosen,
                           const emu::Report& mine, uint64_t seed) {
  const sys::Path solution = context.solutions() / chosen.step->file;
  if (mine.launches.empty() || !std::filesystem::exists(solution)) return count_table(mine, {});

  const auto check_solution = [&] {
    const sys::StatusLine waiting("counting the solution's costs, once");
    const sys::TemporaryFolder folder;
    const Verdict verdict = judge_file(context.installation, chosen, solution,
                                       {.seed = seed, .with_large_cases = false}, folder.path());
    if (!verdict.passed()) {
      throw std::runtime_error(
          fmt::format("the solution's verdict is {}", name_of(verdict.status)));
    }
    return emu::to_json_text(verdict.report);
  };
  return count_table(
      mine, emu::report_from_json_text(
                remembered(context, "counts", {solution, chosen.chapter->checks}, check_solution)));
}

std::string compare_estimates(const Context& context, const ChosenStep& chosen,
                              const sys::TemporaryFolder& folder) {
  const Step& step = *chosen.step;
  const sys::StatusLine waiting("estimating the time");
  Projections known = recorded_projections(*chosen.chapter);
  const sys::Path solution = context.solutions() / step.file;
  if (!known.contains(step.id) && !step.library && exists(solution)) {
    known.merge(projections_from_json_text(
        remembered(context, "estimates", {solution, chosen.chapter->checks}, [&] {
          return to_json_text(
              Projections{{step.id, project_file(context.installation, chosen, solution)}});
        })));
  }
  // A check runs Thrust without its kernels, so there is nothing to count.
  const std::vector<Projection> yours =
      step.library ? std::vector<Projection>{} : project_step(chosen, {folder / "runner-emulator"});
  std::vector<EstimateRow> rows;
  for (const auto& job : step.jobs) {
    if (auto row = estimate_row(step, job.first, yours, known)) rows.push_back(std::move(*row));
  }
  std::string table = estimate_table(rows, "  ");
  if (step.library && !rows.empty()) {
    table += fmt::format(
        "  That is the solution. `./course run {} --mine` counts Thrust's kernels for yours.\n",
        chosen.chapter->number);
  }
  return table;
}

std::string compare_times(const Context& context, const ChosenStep& chosen,
                          const sys::TemporaryFolder& folder) {
  const Step& step = *chosen.step;
  const Installation& installation = context.installation;
  const bool is_private = !exists(installation.root / "chapters" / chosen.chapter->name);
  const bool has_benchmark =
      !is_private && chosen.chapter->has_executable() && step.kind == StepKind::numbered;
  if (!has_benchmark) return "";
  installation.build({chosen.chapter->name});
  const sys::Path program = installation.programs / chosen.chapter->name;

  // Large enough to be bound by memory, and small enough for the CPU's reference to be quick.
  const std::string size = fmt::to_string(std::min(step.slow_above, uint64_t{1} << 24));
  const auto bench = [&](const sys::Command& more) {
    const sys::StatusLine waiting(more.empty() ? "timing the solution, once" : "timing your step");
    const sys::Outcome outcome =
        sys::run(sys::join({{program, "--bench", "--json", "--seed", "1", "--size", size}, more}),
                 sys::no_deadline, {.capture_errors = false});
    if (outcome.output.empty()) throw std::runtime_error("the benchmark " + outcome.describe());
    return outcome.output;
  };
  const std::vector<PlannedStep> plan = {{step, {folder / "runner-gpu"}, {}}};
  sys::write_file(folder / "plan.json", to_json_text(plan));
  const std::string mine = bench({"--plan", folder / "plan.json"});
  return time_table(step.id, mine,
                    remembered(context, "times" + size, {program}, [&] { return bench({}); }));
}

}  // namespace course
