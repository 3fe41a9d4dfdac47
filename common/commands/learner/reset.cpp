#include <iostream>

#include "commands/learner/learner.hpp"

namespace course {

static sys::Path unused_backup_name(const sys::Path& file) {
  for (unsigned number = 1;; ++number) {
    sys::Path name = fmt::format("{}.saved{}", file.string(), number);
    if (!std::filesystem::exists(std::filesystem::symlink_status(name))) return name;
  }
}

static void reset_step(const Progress& progress, const ChosenStep& chosen) {
  const Step& step = *chosen.step;
  const sys::Path file = progress.file(step);
  const std::string skeleton = sys::read_file(chosen.chapter->skeleton(step));
  progress.set_hints_seen(step, 0);
  // By bytes, not by tokens: notes in comments are work too.
  if (std::filesystem::is_regular_file(file) && sys::read_file(file) == skeleton) {
    std::cout << step.id << " is the skeleton already\n";
    return;
  }
  const sys::Path backup = unused_backup_name(file);
  std::filesystem::rename(file, backup);
  sys::write_file(file, skeleton);
  std::cout << step.id << " is the skeleton again. Your version is " << shown(backup) << '\n';
}

int reset_command(const Arguments& arguments) {
  const sys::Options given =
      sys::parse_options({"course reset",
                          "Restores a step's skeleton, and keeps your version beside it.",
                          {{"step", "CH[.STEP]", "A step, or a whole chapter"}, extra_option}},
                         arguments);
  if (given.text("step").empty()) {
    throw sys::UsageError("which step? Usage: course reset CH[.STEP]");
  }
  const Context context(given.text("--extra"));
  const std::vector<ChosenStep> steps = context.catalog.choose(given.text("step"));
  const Progress progress(context.workspace());
  for (const ChosenStep& chosen : steps) reset_step(progress, chosen);
  return 0;
}

}  // namespace course
