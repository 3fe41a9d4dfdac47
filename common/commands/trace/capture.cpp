#include "commands/trace/capture.hpp"

#include <fstream>

#include "commands/trace/values.hpp"
#include "course/checker.hpp"
#include "course/extra.hpp"
#include "course/whole_program.hpp"
#include "emulator/standalone/standalone.hpp"
#include "harness/verdict_json.hpp"

namespace course {
namespace {

constexpr double seconds_per_run = 60;

Installation with_recorder(Installation installation) {
  installation.toolchain.prefers_plain_thrust = true;  // its kernels are not the learner's to study
  const sys::Command recorder = installation.link_lines.at("emulator_recorder");
  for (auto& [library, words] : installation.link_lines) words = sys::join({words, recorder});
  return installation;
}

std::vector<std::string> recorder_environment(const sys::Path& file,
                                              const CaptureSettings& settings) {
  std::vector<std::string> environment = {
      fmt::format("{}={}", emu::recording::file_variable, file.string())};
  if (settings.block) {
    environment.push_back(fmt::format("{}={}", emu::recording::block_variable, *settings.block));
  }
  return environment;
}

std::vector<emu::recording::Launch> read_recording(const sys::Path& file) {
  std::ifstream in(file);
  std::vector<emu::recording::Launch> launches = emu::recording::read(in);
  for (emu::recording::Launch& launch : launches) find_integer_arrays(launch);
  return launches;
}

}  // namespace

Capture capture_step(const Context& context, const ChosenStep& chosen, const sys::Path& file,
                     const CaptureSettings& settings) {
  context.installation.build(
      sys::join({targets_for_checking(*chosen.chapter, false), {"emulator_recorder"}}));
  build_extra_checks(context.installation, *chosen.chapter);
  const sys::TemporaryFolder folder;
  const PlannedStep built = build_runner(with_recorder(context.installation), chosen, file,
                                         Backend::emulator, folder.path());
  if (built.runner.empty()) throw BuildFailure(explain(built.obstacle));

  sys::write_file(folder / "trial.json", to_json_text(Trial{.manifest = chosen.step->manifest,
                                                            .runner = built.runner,
                                                            .seed = settings.seed,
                                                            .seconds_per_call = seconds_per_run}));
  const sys::Outcome outcome = sys::run(
      {chosen.chapter->checks, folder / "trial.json", folder / "verdict.json",
       settings.size ? fmt::to_string(*settings.size) : "", settings.budget_case},
      sys::no_deadline, {.environment = recorder_environment(folder / "recording", settings)});
  if (!outcome.succeeded())
    throw std::runtime_error(outcome.output.substr(0, outcome.output.find_last_not_of('\n') + 1));

  Verdict verdict = verdict_from_json_text(sys::read_file(folder / "verdict.json"));
  if (is_not_started(chosen, file) && !has_first_diagnosis(chosen, file)) {
    verdict = not_started_verdict(file);
    verdict.message += "Or draw the finished step, with --solutions.\n";
  }
  return {.title = fmt::format("{} {}", chosen.step->id, chosen.step->title),
          .outcome = verdict.passed() ? "right on this input" : name_of(verdict.status),
          .message = explain(verdict),
          .fine = verdict.passed(),
          .calls_library = !verdict.report.library_calls.empty(),
          .launches = read_recording(folder / "recording"),
          .report = verdict.report};
}

Capture capture_program(const Context& context, const sys::Path& source, const sys::Command& flags,
                        const sys::Command& arguments, const CaptureSettings& settings) {
  constexpr size_t printed_limit = 8192;
  context.installation.build({"emulator_standalone", "emulator_recorder"});
  const sys::TemporaryFolder folder;
  const emu::Built built =
      build_program(with_recorder(context.installation), {source}, flags, folder / "program");
  if (!built.ok()) throw BuildFailure(built.diagnostics);

  const sys::Path report_file = folder / "report.json";
  const sys::Outcome outcome = sys::run(
      sys::join({{folder / "program"}, arguments}), sys::seconds_from_now(seconds_per_run),
      {.output_limit = printed_limit,
       .environment =
           sys::join({recorder_environment(folder / "recording", settings),
                      {fmt::format("{}={}", emu::report_variable, report_file.string())}})});
  const emu::Report report = std::filesystem::exists(report_file)
                                 ? emu::report_from_json_text(sys::read_file(report_file))
                                 : emu::Report{};
  return {.title = source.filename(),
          .outcome = report.has_error()    ? "fault"
                     : outcome.succeeded() ? "no fault found"
                                           : "the program " + outcome.describe(),
          .message = outcome.output,
          .fine = outcome.succeeded(),
          .calls_library = !report.library_calls.empty(),
          .launches = read_recording(folder / "recording"),
          .report = report};
}

}  // namespace course
