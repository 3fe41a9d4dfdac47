#include <fmt/ranges.h>

#include <iostream>

#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "commands/check/comparison.hpp"
#include "commands/commands.hpp"
#include "course/checker.hpp"
#include "course/progress.hpp"
#include "harness/random.hpp"
#include "harness/verdict_json.hpp"

namespace course {

static void print_verdict(const Step& step, const Verdict& verdict, Backend backend, uint64_t seed,
                          bool alone) {
  std::cout << step.id << ' ' << step.title << ": " << painted_name(verdict.status);
  if (verdict.status != Status::not_started) {
    std::cout << " (" << name_of(backend) << ", seed " << seed << ')';
  }
  std::cout << '\n';
  if (alone || verdict.status != Status::not_started) std::cout << explain(verdict);
  if (alone && verdict.passed()) {
    std::cout << "  " << verdict.cases << " cases\n";
    for (const std::string& name : verdict.skipped) std::cout << "  skipped: " << name << '\n';
  }
  if (!verdict.unchecked.empty()) {
    std::cout << fmt::format("  not checked: {}\n", fmt::join(verdict.unchecked, "; "));
  }
  std::cout << std::flush;
}

// The verdict stands, whatever becomes of this.
static void print_costs(const Context& context, const ChosenStep& chosen, const Verdict& verdict,
                        const CheckSettings& settings, const sys::TemporaryFolder& built) {
  try {
    std::cout << compare_counts(context, chosen, verdict.report, settings.seed) << std::flush;
    const bool can_time = settings.on_gpu && !needs_newer_card(context.installation, *chosen.step);
    std::cout << (can_time ? compare_times : compare_estimates)(context, chosen, built);
  } catch (const std::exception& error) {
    std::cerr << "note: there is nothing to compare with: " << error.what() << '\n';
  }
}

int check_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course check",
       "Tests step files against the CPU reference, for faults, and for their budget.",
       with_step_options({{"step", "CH[.STEP]", "The default is all steps"},
                          {"--seed", "N", "Replay the data of an earlier check"},
                          timeout_option,
                          no_nvcc_option,
                          {"--sanitize", "", "Also run compute-sanitizer's four tools (GPU only)"},
                          no_compare_option,
                          device_option,
                          {"--json", "", "Print only JSON"},
                          extra_option})},
      arguments);
  choose_card(given);
  const Context context(given.all("--extra"));
  std::vector<ChosenStep> steps = context.catalog.choose(given.text("step"));
  const sys::Path folder = context.step_folder(given, false);
  const std::vector<ChosenStep> required = context.catalog.choose_required(given.text("step"));
  const auto is_required = [&](const ChosenStep& chosen) {
    return required.empty() || std::ranges::count(required, chosen.step, &ChosenStep::step) != 0;
  };
  std::erase_if(steps, [&](const ChosenStep& chosen) {
    const sys::Path file = folder / chosen.step->file;
    // A script may want every step in the JSON to pass.
    return !is_required(chosen) && (!std::filesystem::exists(file) ||
                                    (given.has("--json") && is_not_started(chosen, file)));
  });
  const Backend backend = context.backend(given);
  CheckSettings settings{.seed = given.count("--seed").value_or(fresh_seed()),
                         .on_gpu = backend == Backend::gpu,
                         .with_nvcc = !given.has("--no-nvcc"),
                         .sanitize = given.has("--sanitize"),
                         .cache = context.cache()};
  if (const auto seconds = given.count("--timeout")) {
    settings.seconds_per_call = static_cast<double>(std::clamp<uint64_t>(*seconds, 1, 86'400));
  }
  if (settings.sanitize && !settings.on_gpu) throw sys::UsageError("--sanitize needs a GPU");

  const bool alone = steps.size() == 1;
  const bool shows_first_diagnosis =
      alone && has_first_diagnosis(steps.front(), folder / steps.front().step->file);
  std::vector<std::string> targets;
  std::vector<bool> is_started;
  for (const ChosenStep& chosen : steps) {
    is_started.push_back(!is_not_started(chosen, folder / chosen.step->file));
    if (!is_started.back() && !shows_first_diagnosis) continue;
    targets = sys::join({targets, targets_for_checking(*chosen.chapter, settings.on_gpu)});
  }
  if (!targets.empty()) context.installation.build(targets);

  const bool is_mine = !given.has("--solutions") && !given.has("--from");
  const sys::TemporaryFolder built;  // what a lone step leaves here is timed afterwards
  std::vector<Verdict> verdicts(steps.size());
  const auto check = [&](size_t index) {
    const ChosenStep& chosen = steps[index];
    const sys::Path file = folder / chosen.step->file;
    if (!is_started[index]) {
      verdicts[index] = not_started_verdict(file);
      if (!shows_first_diagnosis) return;
      const Verdict first = judge_file(context.installation, chosen, file, settings, built.path());
      verdicts[index].message += fmt::format("Its verdict as it is given: {} (seed {})\n{}",
                                             name_of(first.status), settings.seed, explain(first));
      return;
    }
    const std::string source = sys::read_file(file);
    const sys::TemporaryFolder own;
    verdicts[index] =
        judge_file(context.installation, chosen, file, settings, (alone ? built : own).path());
    if (is_mine) Progress(folder).record(*chosen.step, source, verdicts[index].status);
  };

  nlohmann::json json = {{"backend", name_of(backend)}, {"seed", settings.seed}};
  std::optional<sys::StatusLine> waiting("checking " + steps.front().step->id);
  const auto report = [&](size_t index) {
    waiting.reset();
    const Step& step = *steps[index].step;
    nlohmann::json& entry = json["steps"].emplace_back(step_json(step, verdicts[index]));
    entry["cases"] = verdicts[index].cases;
    entry["skipped"] = verdicts[index].skipped;
    entry["optional"] = step.optional;
    const Backend used = settings.on_gpu && needs_newer_card(context.installation, step)
                             ? Backend::emulator
                             : backend;
    if (!given.has("--json")) print_verdict(step, verdicts[index], used, settings.seed, alone);
    if (index + 1 == steps.size()) return;
    waiting.emplace(
        fmt::format("checking {} ({} of {})", steps[index + 1].step->id, index + 2, steps.size()));
  };
  // The largest cases fill a good part of a GPU's memory, so steps take turns there.
  sys::in_parallel(steps.size(), settings.on_gpu ? 1 : 0, check, report);

  const size_t passed = std::ranges::count_if(verdicts, &Verdict::passed);
  size_t left_out = 0;
  for (size_t index = 0; index < steps.size(); ++index) {
    left_out += !is_started[index] && !is_required(steps[index]);
  }
  if (given.has("--json")) {
    std::cout << printable(json) << '\n';
  } else if (!alone) {
    std::cout << passed << " of " << steps.size() << " steps passed\n";
    if (left_out != 0) std::cout << left_out << " of the others are optional, and not started\n";
  } else if (passed == 1 && !given.has("--solutions") && !given.has("--no-compare")) {
    print_costs(context, steps.front(), verdicts.front(), settings, built);
  }
  return passed + left_out == steps.size() ? 0 : 1;
}

}  // namespace course
