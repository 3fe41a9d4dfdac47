#include <iostream>

#include "base/terminal.hpp"
#include "commands/learner/learner.hpp"
#include "course/lesson.hpp"

namespace course {

std::string lesson_of(const ChapterInfo& chapter) {
  const sys::Path file = chapter.folder / "README.md";
  return std::filesystem::exists(file) ? sys::read_file(file) : "";
}

std::string directions(const Progress& progress, const ChosenStep& chosen) {
  const Step& step = *chosen.step;
  return fmt::format(
      "{}\n  read  {}\n  edit  {}\n",
      sys::painted(sys::Colour::bold, fmt::format("Next: {} {}", step.id, step.title)),
      shown(chosen.chapter->folder / "README.md"), shown(progress.file(step)));
}

// A line for the chapter, and one for each step if it is being worked on. Gives how many passed.
static size_t print_chapter(const Progress& progress, const ChapterInfo& chapter, bool is_open) {
  std::string bar;
  std::string details;
  size_t passed = 0;
  for (const Step& step : chapter.steps) {
    const std::optional<Status> status = progress.status({&chapter, &step});
    const bool is_done = status == Status::passed;
    const bool is_begun = !is_done && status != Status::not_started;
    passed += is_done;
    bar += is_done    ? sys::painted(sys::Colour::green, "#")
           : is_begun ? sys::painted(sys::Colour::yellow, "~")
                      : ".";
    is_open = is_open || is_begun;
    details += fmt::format("   {} {} {}: {}\n", step.optional ? '+' : ' ', step.id, step.title,
                           status ? painted_name(*status)
                                  : sys::painted(sys::Colour::yellow, "edited, not yet checked"));
  }
  const std::string title = title_of(lesson_of(chapter));
  std::cout << fmt::format("{:2}. {}  [{}] {}/{}\n{}", chapter.number,
                           title.empty() ? chapter.name : title, bar, passed, chapter.steps.size(),
                           is_open ? details : "");
  return passed;
}

int progress_command(const Arguments& arguments) {
  const sys::Options given = sys::parse_options(
      {"course progress",
       "Shows which steps have passed, and which file to open next. It checks nothing itself.",
       {{"--all", "", "List the steps of every chapter"}, extra_option}},
      arguments);
  const Context context(given.all("--extra"));
  const Progress progress(context.workspace());
  const std::vector<ChosenStep> steps = context.catalog.choose("");
  const std::optional<ChosenStep> next = progress.current(steps);

  size_t passed = 0;
  for (const ChapterInfo& chapter : context.catalog.chapters()) {
    passed +=
        print_chapter(progress, chapter, given.has("--all") || (next && next->chapter == &chapter));
  }
  std::cout << '\n' << passed << " of " << steps.size() << " steps passed\n";
  const std::vector<ChosenStep> short_path = context.catalog.choose_required("");
  const auto has_passed = [&](auto& each) { return progress.status(each) == Status::passed; };
  std::cout << fmt::format("{} of {} on the short path, which leaves out the steps marked +\n",
                           std::ranges::count_if(short_path, has_passed), short_path.size());
  if (!next) return 0;

  const char* course = context.installation.command();
  std::cout << fmt::format("\n{0}  then  {1} check {2}, or {1} watch\n",
                           directions(progress, *next), course, next->step->id);
  if (const auto ahead = progress.current(steps, Route::short_path);
      ahead && next->step->optional) {
    std::cout << fmt::format("The short path goes on at {} {}: {} watch --short\n", ahead->step->id,
                             ahead->step->title, course);
  }
  std::cout << course << " --help lists all commands.\n";
  return 0;
}

}  // namespace course
