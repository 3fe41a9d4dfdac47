// `course trace`
#include <iostream>

#include "base/text.hpp"
#include "commands/commands.hpp"
#include "commands/trace/page.hpp"
#include "commands/trace/timeline.hpp"

namespace course {
namespace {

constexpr uint64_t largest_size = 1 << 16;

const sys::Usage trace_usage = {
    "course trace",
    "Runs a step on a small input, or a whole program, on the emulator, and draws what its "
    "threads\n"
    "did as one HTML page. Arguments after -- go to the program.",
    {{"what", "CH.STEP or FILE.cu", "A step, a step's file, or a program with a main function"},
     {"--output", "FILE.html", "The default is trace.html"},
     {"--size", "N", "Of a step's input (default 300, at most 2^16)"},
     {"--seed", "N", "For a step's input (default 1)"},
     {"--case", "NAME", "Which of a step's budget cases makes the input, such as \"stride 32\""},
     {"--block", "N", "Draw this block, in place of the first and the last"},
     {"--warp", "N", "Draw only this warp of a block"},
     {"--mine", "", "Use your step, in workspace/ (the default)"},
     {"--solutions", "", "Use the finished step"},
     {"--from", "DIR", "Use the step in DIR, laid out like solutions/"},
     extra_option,
     device_option,
     {"-I", "DIR", "A folder for a program to include from", true},
     {"-D", "NAME[=VALUE]", "A macro to define in a program", true}}};

Capture capture_chosen(const sys::Options& given, const sys::Command& program_arguments) {
  const Context context(given.all("--extra"));
  const std::string what = given.text("what");
  CaptureSettings settings{.budget_case = given.text("--case"), .block = given.count("--block")};
  settings.size = given.count("--size");
  settings.seed = given.count("--seed").value_or(settings.seed);
  if (settings.size > largest_size) {
    throw sys::UsageError(
        fmt::format("--size is at most {}: a trace is for small inputs", largest_size));
  }

  if (std::filesystem::is_regular_file(what)) {
    for (const ChosenStep& chosen : context.catalog.choose("")) {
      if (sys::Path(chosen.step->file).filename() != sys::Path(what).filename()) continue;
      return capture_step(context, chosen, what, settings);
    }
    for (const std::string option :
         {"--size", "--seed", "--case", "--mine", "--solutions", "--from"}) {
      if (given.has(option)) throw sys::UsageError(option + " is for a step, not for a program");
    }
    return capture_program(context, what, preprocessor_flags(given), program_arguments, settings);
  }
  if (what.ends_with(".cu") && !describes_step(sys::Path(what).replace_extension(".json"))) {
    throw sys::UsageError("there is no file " + what);
  }

  const std::vector<ChosenStep> steps = context.catalog.choose(what);
  if (steps.size() != 1) {
    throw sys::UsageError(fmt::format("which step? Try: course trace {}", steps.front().step->id));
  }
  const sys::Path file = context.step_folder(given, false) / steps.front().step->file;
  return capture_step(context, steps.front(), file, settings);
}

void require_part(const sys::Options& given, const std::string& part, uint64_t available) {
  const std::optional<uint64_t> wanted = given.count("--" + part);
  if (wanted && *wanted >= available) {
    throw sys::UsageError(
        fmt::format("there is no {} {}: the largest launch has {}, numbered from 0", part, *wanted,
                    sys::counted(available, part)));
  }
}

}  // namespace

int trace_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(trace_usage, before_dashes(arguments));
  choose_card(given);
  const sys::Path output = given.find("--output").value_or("trace.html");
  if (output.extension() != ".html") {
    throw sys::UsageError(fmt::format(
        "--output must end in .html, so that no source is overwritten: \"{}\"", output.string()));
  }

  Capture capture;
  try {
    capture = capture_chosen(given, after_dashes(arguments));
  } catch (const BuildFailure& failure) {
    std::cerr << failure.what();
    return 1;
  }
  uint64_t blocks = 0;
  uint64_t warps = 0;
  for (const recording::Launch& launch : capture.launches) {
    blocks = std::max(blocks, launch.block_count);
    warps = std::max(warps, (launch.block_size + warp_size - 1) / warp_size);
  }
  require_part(given, "block", blocks);
  require_part(given, "warp", warps);

  sys::write_file(output, trace_page(capture, given.count("--warp")));
  std::cout << capture.title << ": " << capture.outcome << " (emulator)\n";
  if (!capture.fine) std::cout << capture.message;
  if (capture.launches.empty()) {
    std::cout << (capture.calls_library
                      ? "Thrust does all the work here, and its threads are not drawn.\n"
                      : "No kernel was launched, so there are no threads to draw.\n");
  }
  std::cout << "Open " << output.string() << " in a browser.\n";
  return 0;
}

}  // namespace course
