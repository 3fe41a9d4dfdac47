#include <iostream>

#include "commands/learner/learner.hpp"
#include "course/blank.hpp"

namespace course {

static void reset_step(const Progress& progress, const ChosenStep& chosen, bool to_blank) {
  const Step& step = *chosen.step;
  const sys::Path file = progress.file(step);
  const char* state = to_blank ? "blank" : "the skeleton";
  const std::string fresh =
      to_blank ? blank_of(chosen) : sys::read_file(chosen.chapter->skeleton(step));
  if (to_blank && fresh.empty()) {
    throw sys::UsageError(
        fmt::format("{} does not declare the functions of step {} itself", step.header(), step.id));
  }
  progress.set_hints_seen(step, 0);
  // By bytes, not by tokens: notes in comments are work too.
  if (std::filesystem::is_regular_file(file) && sys::read_file(file) == fresh) {
    std::cout << step.id << " is " << state << " already\n";
    return;
  }
  const sys::Path backup = sys::unused_backup_name(file);
  std::filesystem::rename(file, backup);
  sys::write_file(file, fresh);
  std::cout << step.id << " is " << state << (to_blank ? " now" : " again") << ". Your version is "
            << shown(backup) << '\n';
}

int reset_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course reset",
       "Restores a step's skeleton, and keeps your version beside it.",
       {{"step", "CH[.STEP]", "A step, or a whole chapter"},
        {"--blank", "", "Leave only the signature, to write the step from nothing"},
        extra_option}},
      arguments);
  if (given.text("step").empty()) {
    throw sys::UsageError("which step? Usage: course reset CH[.STEP]");
  }
  const Context context(given.all("--extra"));
  const std::vector<ChosenStep> steps = context.catalog.choose(given.text("step"));
  const Progress progress(context.workspace());
  for (const ChosenStep& chosen : steps) reset_step(progress, chosen, given.has("--blank"));
  progress.record_reset(*steps.front().step);  // a chapter begins again at its first step
  return 0;
}

}  // namespace course
