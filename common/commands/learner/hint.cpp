#include <iostream>

#include "base/terminal.hpp"
#include "commands/learner/learner.hpp"
#include "course/lesson.hpp"

namespace course {

void reveal_hint(const Progress& progress, const ChosenStep& chosen) {
  const Step& step = *chosen.step;
  std::vector<Hint> hints = hints_in(lesson_of(*chosen.chapter));
  std::erase_if(hints, [&](const Hint& hint) { return hint.step != step.id; });
  const size_t seen = std::min(progress.hints_seen(step) + 1, hints.size());
  progress.set_hints_seen(step, seen);

  std::cout << step.id << ' ' << step.title << '\n';
  for (size_t index = 0; index < seen; ++index) {
    std::cout << '\n'
              << sys::painted(sys::Colour::bold,
                              fmt::format("Hint {} of {}", index + 1, hints.size()))
              << '\n'
              << hints[index].words << '\n';
  }
  std::cout << '\n'
            << (hints.empty()         ? "The lesson has no hints for this step."
                : seen < hints.size() ? "Ask again for the next one."
                                      : "There are no more hints.")
            << '\n'
            << std::flush;
}

int hint_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course hint",
       "Shows one more of a step's hints each time.",
       {{"step", "CH[.STEP]", "The default is the step that you are at"}, extra_option}},
      arguments);
  const Context context(given.all("--extra"));
  const std::vector<ChosenStep> steps = context.catalog.choose(given.text("step"));
  const Progress progress(context.workspace());
  const std::optional<ChosenStep> chosen = steps.size() == 1 ? steps[0] : progress.current(steps);
  if (!chosen) {
    throw sys::UsageError(fmt::format(
        "all of these steps have passed. Name one, as in: course hint {}", steps[0].step->id));
  }
  reveal_hint(progress, *chosen);
  return 0;
}

}  // namespace course
