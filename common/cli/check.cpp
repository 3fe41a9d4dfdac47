#include <iostream>

#include "checker/checker.hpp"
#include "cli/commands.hpp"
#include "harness/random.hpp"
#include "harness/verdict_json.hpp"
#include "system/parallel.hpp"

namespace course {

static void print_verdict(const Step& step, const Verdict& verdict, Backend backend, uint64_t seed,
                          bool alone) {
  std::cout << step.id << ' ' << step.title << ": " << name_of(verdict.status);
  if (verdict.status != Status::not_started) {
    std::cout << " (" << name_of(backend) << ", seed " << seed << ')';
  }
  std::cout << '\n';
  if (alone || verdict.status != Status::not_started) std::cout << explain(verdict);
  if (alone && verdict.passed()) {
    std::cout << "  " << verdict.cases << " cases\n";
    for (const std::string& name : verdict.skipped) std::cout << "  skipped: " << name << '\n';
  }
  std::cout << std::flush;
}

int check_command(const Context&, const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course check",
       "Tests step files against the CPU reference, for faults, and for their budget.",
       with_step_options({{"step", "CH[.STEP]", "The default is all steps"},
                          {"--seed", "N", "Replay the data of an earlier check"},
                          {"--timeout", "SECONDS", "For one call of a step (default 10)"},
                          {"--no-nvcc", "", "Do not compile with nvcc after the emulator passes"},
                          {"--sanitize", "", "Also run compute-sanitizer's four tools (GPU only)"},
                          {"--json", "", "Print only JSON"},
                          extra_option})},
      arguments);
  const Context context(given.text("--extra"));
  const std::vector<ChosenStep> steps = context.catalog.choose(given.text("step"));
  const sys::Path folder = context.step_folder(given, false);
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

  std::vector<std::string> targets;
  for (const ChosenStep& chosen : steps) {
    if (is_not_started(chosen, folder / chosen.step->file)) continue;
    targets = sys::join({targets, targets_for_checking(*chosen.chapter, settings.on_gpu)});
  }
  if (!targets.empty()) context.installation.build(targets);

  // The largest cases fill a good part of a GPU's memory, so steps take turns there.
  std::vector<Verdict> verdicts(steps.size());
  nlohmann::json json = {{"backend", name_of(backend)}, {"seed", settings.seed}};
  sys::in_parallel(
      steps.size(), settings.on_gpu ? 1 : 0,
      [&](size_t index) {
        verdicts[index] = check_step(context.installation, steps[index],
                                     folder / steps[index].step->file, settings);
      },
      [&](size_t index) {
        const Step& step = *steps[index].step;
        nlohmann::json& entry = json["steps"].emplace_back(step_json(step, verdicts[index]));
        entry["cases"] = verdicts[index].cases;
        entry["skipped"] = verdicts[index].skipped;
        if (given.has("--json")) return;
        print_verdict(step, verdicts[index], backend, settings.seed, steps.size() == 1);
      });

  const size_t passed = std::ranges::count_if(verdicts, &Verdict::passed);
  if (given.has("--json")) {
    std::cout << printable(json) << '\n';
  } else if (steps.size() > 1) {
    std::cout << passed << " of " << steps.size() << " steps passed\n";
  }
  return passed == steps.size() ? 0 : 1;
}

}  // namespace course
