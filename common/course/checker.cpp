#include "course/checker.hpp"

#include <future>

#include "base/text.hpp"
#include "course/blank.hpp"
#include "course/extra.hpp"
#include "emulator/compiler/tokens.hpp"

namespace course {
namespace {

constexpr double seconds_per_step = 600;

// What a verdict may leave unchecked.
constexpr const char* large_inputs = "large inputs";
constexpr const char* nvcc_accepts = "whether nvcc accepts the file";

sys::Path object_in(const sys::Path& folder, Backend backend) {
  return folder / fmt::format("{}.o", name_of(backend));
}

sys::Path runner_in(const sys::Path& folder, Backend backend) {
  return folder / fmt::format("runner-{}", name_of(backend));
}

StepSource source_of(const ChosenStep& chosen, const sys::Path& file) {
  return {*chosen.step, chosen.chapter->folder, std::filesystem::absolute(file).lexically_normal()};
}

// Messages name files as the learner would type them.
std::string relative_paths(std::string message) {
  const std::string here = std::filesystem::current_path().string() + '/';
  if (here.size() > 2) sys::replace_all(message, here, "");
  return message;
}

Verdict verdict_on(const emu::Built& built) {
  using enum emu::Built::Status;
  const Status status = built.status == ok            ? Status::passed
                        : built.status == unsupported ? Status::unsupported
                        : built.status == timed_out   ? Status::timeout
                                                      : Status::compile_error;
  return {status, relative_paths(built.diagnostics)};
}

// After a success, the diagnostics are the compiler's warnings.
emu::Built compile_and_link(const Installation& installation, const ChosenStep& chosen,
                            const sys::Path& file, Backend backend, const sys::Path& folder) {
  const StepSource source = source_of(chosen, file);
  const sys::Path object = object_in(folder, backend);
  const emu::Built compiled = compile_step(installation, source, backend, object);
  if (!compiled.ok()) return compiled;
  const emu::Built linked =
      link_runner(installation, source, backend, object, runner_in(folder, backend));
  return linked.ok() ? compiled : linked;
}

Trial trial_of(const Step& step, const CheckSettings& settings, Backend backend,
               const sys::Path& folder) {
  // A GPU's first call also starts the driver.
  const double slack = backend == Backend::gpu ? 6 : 1;
  return {.manifest = step.manifest,
          .runner = sys::join({settings.runner_prefix, {runner_in(folder, backend)}}),
          .on_gpu = backend == Backend::gpu,
          .seed = settings.seed,
          .seconds_per_call = settings.seconds_per_call * slack,
          .scope = settings.scope};
}

// Empty unless the file uses something that does the step's job for it.
std::string complaint_of_borrowing(const Step& step, const sys::Path& object) {
  for (const sys::Path& header : dependencies_of(object)) {
    for (const std::string& forbidden : step.forbidden_headers) {
      if (!header.lexically_normal().string().ends_with(forbidden)) continue;
      return fmt::format("This step is about writing what {} provides, so it may not include it.\n",
                         forbidden);
    }
  }
  // The object's symbols show every template that is used, under whatever name.
  const std::string contents = sys::read_file(object);
  const auto is_collective = [](const std::string& word) {
    return word == "Reduce" || word == "Scan";
  };
  if (std::ranges::any_of(step.forbidden_in_cub, is_collective) &&
      contents.find("13between_warps") != std::string::npos) {
    return "This step is written by hand, so a group of several warps may not combine its "
           "values.\n";
  }
  for (size_t at = 0; (at = contents.find("_ZN3cub", at)) != std::string::npos; ++at) {
    for (const std::string& word : step.forbidden_in_cub) {
      if (std::string_view(&contents[at]).find(word) == std::string_view::npos) continue;
      return fmt::format(
          "This step is written by hand, so it may not use what CUB has with \"{}\" in its name.\n",
          word);
    }
  }
  return "";
}

// Of a file that has been built for the emulator.
Verdict judge_small_cases(const ChosenStep& chosen, const CheckSettings& settings,
                          const sys::Path& folder) {
  const std::string complaint =
      complaint_of_borrowing(*chosen.step, object_in(folder, Backend::emulator));
  Verdict verdict =
      run_checks(chosen, trial_of(*chosen.step, settings, Backend::emulator, folder), folder);
  if (verdict.passed() && !complaint.empty() && settings.scope.budget) {
    verdict.status = Status::over_budget;
    verdict.message = complaint;
  }
  return verdict;
}

Verdict judge_large_cases(const std::stop_token& stop, Installation installation,
                          const ChosenStep& chosen, const sys::Path& file,
                          const CheckSettings& settings, const sys::Path& folder) {
  installation.toolchain.stop = stop;
  const emu::Built built =
      compile_and_link(installation, chosen, file, Backend::fast_emulator, folder);
  if (!built.ok()) return verdict_on(built);
  Trial trial = trial_of(*chosen.step, settings, Backend::emulator, folder);
  trial.fast_runner =
      sys::join({settings.runner_prefix, {runner_in(folder, Backend::fast_emulator)}});
  trial.cores = settings.cores;
  return run_checks(chosen, trial, folder, stop);
}

Verdict judge_on_gpu(const Installation& installation, const ChosenStep& chosen,
                     const sys::Path& file, const CheckSettings& settings,
                     const sys::Path& folder) {
  const emu::Built built = compile_and_link(installation, chosen, file, Backend::gpu, folder);
  if (!built.ok()) return verdict_on(built);
  const Trial trial = trial_of(*chosen.step, settings, Backend::gpu, folder);
  Verdict verdict = run_checks(chosen, trial, folder);
  if (!settings.sanitize || !verdict.passed()) return verdict;

  for (const std::string tool : {"memcheck", "racecheck", "initcheck", "synccheck"}) {
    sys::Command sanitizer = {"compute-sanitizer", "--tool", tool,
                              "--error-exitcode",  "1",      "--quiet"};
    // The harness fetches whole output arrays, also where only a part is meant to be written.
    if (tool == "initcheck") sanitizer.insert(sanitizer.end(), {"--check-api-memory-access", "no"});
    Trial watched = trial;
    watched.runner = sys::join({sanitizer, trial.runner});
    watched.under_sanitizer = true;
    if (Verdict found = run_checks(chosen, watched, folder); !found.passed()) {
      found.message.insert(0, fmt::format("under compute-sanitizer's {}:\n", tool));
      return found;
    }
  }
  return verdict;
}

Verdict ask_nvcc(const Installation& installation, const ChosenStep& chosen, const sys::Path& file,
                 const CheckSettings& settings, const sys::Path& folder) {
  std::string inputs = installation.nvcc.front();
  for (const sys::Path& used : dependencies_of(object_in(folder, Backend::emulator))) {
    if (std::filesystem::is_regular_file(used)) inputs += sys::read_file(used);
  }
  const sys::Path accepted = settings.cache / ("nvcc-" + sys::digest(inputs));
  if (!settings.cache.empty() && std::filesystem::exists(accepted)) return {};

  const auto ask = [&](const Installation& with) {
    return verdict_on(compile_unsealed(with, source_of(chosen, file), Backend::gpu,
                                       object_in(folder, Backend::gpu)));
  };
  // nvcc spends two thirds of its time on standard headers that few files use: <functional>, for
  // device lambdas, and the special functions of <cmath>. What compiles without them compiles with
  // them, unless a using-directive brings their names in.
  Installation lean = installation;
  std::ranges::replace(lean.nvcc, "--extended-lambda", "-D_GLIBCXX_BITS_SPECFUN_H");
  const bool is_plain =
      !chosen.step->library && inputs.find("using namespace") == std::string::npos;
  Verdict verdict = is_plain && ask(lean).passed() ? Verdict{} : ask(installation);
  if (verdict.passed() && !settings.cache.empty()) sys::write_file(accepted, "");
  verdict.message.insert(0, "The emulator accepts this file, but nvcc does not:\n");
  return verdict;
}

// The small cases, the large ones, and nvcc if it is asked. The first to fail gives the verdict.
Verdict judge_without_gpu(Installation installation, const ChosenStep& chosen,
                          const sys::Path& file, const CheckSettings& settings,
                          const sys::Path& folder, bool asks_nvcc) {
  installation.toolchain.prefers_plain_thrust = true;
  const emu::Built built = compile_and_link(installation, chosen, file, Backend::emulator, folder);
  if (!built.ok()) return verdict_on(built);

  // The small cases and nvcc need only one core, so the large cases take the others meanwhile.
  std::stop_source unwanted;
  std::future<Verdict> large_cases =
      std::async(settings.cores == 1 || !settings.with_large_cases ? std::launch::deferred
                                                                   : std::launch::async,
                 [&] {
                   return judge_large_cases(unwanted.get_token(), installation, chosen, file,
                                            settings, folder);
                 });
  Verdict verdict = judge_small_cases(chosen, settings, folder);
  verdict.message.insert(0, relative_paths(built.diagnostics));  // the compiler's warnings
  if (verdict.passed() && asks_nvcc) {
    if (Verdict refusal = ask_nvcc(installation, chosen, file, settings, folder); !refusal.passed())
      verdict = std::move(refusal);
  }
  if (!verdict.passed() || !verdict.has_large_cases || !settings.with_large_cases) {
    unwanted.request_stop();
    // Most parts work within one block, and have no large inputs to leave out.
    const bool needs_none = chosen.step->kind == StepKind::part && !verdict.has_large_cases;
    if (verdict.passed() && !needs_none) verdict.unchecked.emplace_back(large_inputs);
    return verdict;
  }
  Verdict large = large_cases.get();
  verdict.cases += large.cases;
  return large.passed() ? verdict : large;
}

}  // namespace

Verdict run_checks(const ChosenStep& chosen, const Trial& trial, const sys::Path& folder,
                   const std::stop_token& stop) {
  // Outside the folder that the step's process can see: the trial holds the seed.
  const sys::TemporaryFolder own(folder.parent_path());
  sys::write_file(own / "trial.json", to_json_text(trial));
  const sys::Outcome outcome =
      sys::run({chosen.chapter->checks, own / "trial.json", own / "verdict.json"},
               sys::seconds_from_now(seconds_per_step), {.stop = stop});
  if (outcome.timed_out) {
    return {Status::timeout,
            fmt::format("the cases took more than {:g} s in all\n", seconds_per_step)};
  }
  if (!outcome.succeeded()) {
    throw std::runtime_error(fmt::format("the checks of step {} {}:\n{}", chosen.step->id,
                                         outcome.describe(), outcome.output));
  }
  return verdict_from_json_text(sys::read_file(own / "verdict.json"));
}

std::vector<std::string> tokens_of(const std::string& contents) {
  const std::string source = sys::without_byte_order_mark(contents);
  const emu::Tokens tokens(source, true);
  std::vector<std::string> words;
  words.reserve(tokens.size());
  for (size_t index = 0; index < tokens.size(); ++index) words.emplace_back(tokens[index].text);
  return words;
}

std::vector<std::string> targets_for_checking(const ChapterInfo& chapter, bool on_gpu) {
  std::vector<std::string> targets = {chapter.checks_target(), "emulator_runner"};
  if (chapter.is_extra) targets = {"judge", "emulator_runner"};
  if (on_gpu) targets.emplace_back("gpu_runner");
  return targets;
}

static bool is_skeleton(const ChosenStep& chosen, const std::vector<std::string>& tokens) {
  return tokens == tokens_of(sys::read_file(chosen.chapter->skeleton(*chosen.step)));
}

bool is_untouched(const ChosenStep& chosen, const std::string& source) {
  const std::vector<std::string> tokens = tokens_of(source);
  if (is_skeleton(chosen, tokens)) return true;
  // A workspace keeps the skeleton that it was given, though the course has replaced it since.
  const sys::Path earlier =
      chosen.chapter->harness_file("earlier") / sys::Path(chosen.step->file).filename();
  if (exists(earlier) && tokens == tokens_of(sys::read_file(earlier))) return true;
  const std::string blank = blank_of(chosen);
  return !blank.empty() && tokens == tokens_of(blank);
}

bool is_not_started(const ChosenStep& chosen, const sys::Path& file) {
  return !std::filesystem::is_regular_file(file) || is_untouched(chosen, sys::read_file(file));
}

bool has_first_diagnosis(const ChosenStep& chosen, const sys::Path& file) {
  return (chosen.step->kind == StepKind::fix || chosen.step->kind == StepKind::fast) &&
         std::filesystem::is_regular_file(file) &&
         is_skeleton(chosen, tokens_of(sys::read_file(file)));
}

Verdict not_started_verdict(const sys::Path& file) {
  const bool exists = std::filesystem::is_regular_file(file);
  return {
      Status::not_started,
      relative_paths(fmt::format("{}{}\n", exists ? "Open " : "There is no file ", file.string()))};
}

bool needs_newer_card(const Installation& installation, const Step& step) {
  if (step.compute_capability == 0) return false;
  const sys::Outcome probe = sys::run({installation.helpers / "gpu_probe"});
  return probe.succeeded() && std::stod(probe.output) < step.compute_capability;
}

PlannedStep build_runner(const Installation& installation, const ChosenStep& chosen,
                         const sys::Path& file, Backend backend, const sys::Path& folder) {
  const emu::Built built = compile_and_link(installation, chosen, file, backend, folder);
  if (!built.ok()) return {*chosen.step, {}, verdict_on(built)};
  return {*chosen.step, {runner_in(folder, backend)}, verdict_on(built)};
}

Verdict judge_file(const Installation& installation, const ChosenStep& chosen,
                   const sys::Path& file, const CheckSettings& settings, const sys::Path& folder) {
  build_extra_checks(installation, *chosen.chapter);
  if (!settings.on_emulator) return judge_on_gpu(installation, chosen, file, settings, folder);
  const bool on_gpu = settings.on_gpu && !needs_newer_card(installation, *chosen.step);
  const bool asks_nvcc = settings.with_nvcc && !on_gpu && !installation.nvcc.empty();
  Verdict verdict = judge_without_gpu(installation, chosen, file, settings, folder, asks_nvcc);
  if (verdict.status == Status::unsupported)
    verdict.unchecked = {"the answers, races and the budget"};
  if (verdict.status == Status::over_budget) verdict.unchecked = {large_inputs, nvcc_accepts};
  if (!verdict.passed()) return verdict;

  if (on_gpu) {
    Verdict real = judge_on_gpu(installation, chosen, file, settings, folder);
    if (!real.passed()) return real;
    verdict.cases += real.cases;
    verdict.skipped = real.skipped;
    std::erase(verdict.unchecked, large_inputs);
  } else {
    if (!asks_nvcc) verdict.unchecked.emplace_back(nvcc_accepts);
    verdict.unchecked.emplace_back("a run on a real GPU");
    if (settings.on_gpu) {
      verdict.unchecked.back() +=
          fmt::format(", since this step needs compute capability {:.1f} and the card is older",
                      chosen.step->compute_capability);
    }
  }
  return verdict;
}

}  // namespace course
