// `course submit`
#include <iostream>

#include "commands/grade/assignment.hpp"
#include "commands/grade/commands.hpp"
#include "commands/grade/job.hpp"
#include "commands/grade/submissions.hpp"
#include "course/checker.hpp"
#include "course/progress.hpp"

namespace course::grading {
namespace {

const std::vector<sys::Option> options_for_check = {backend_option,
                                                    {"--seed", "N", "For the data of the checks"},
                                                    timeout_option,
                                                    no_nvcc_option,
                                                    extra_option};

// Takes out the steps that have nothing to hand in, and says why.
void drop_unstarted(Student& learner, const std::vector<ChosenStep>& steps,
                    const sys::Path& folder) {
  for (const ChosenStep& chosen : steps) {
    const Step& step = *chosen.step;
    const auto file = learner.files.find(step.id);
    const bool is_started =
        file != learner.files.end() && !is_untouched(chosen, file->second.contents);
    if (const auto cause = learner.unreadable.find(step.id); cause != learner.unreadable.end()) {
      std::cout << fmt::format("{} {}: {}: {}\n", step.id, step.title,
                               shown(folder / cause->second.path), cause->second.reason);
    } else if (!is_started) {
      std::cout << fmt::format("{} {}: {}\n", step.id, step.title,
                               painted_name(Status::not_started));
    }
    if (!is_started) {
      learner.files.erase(step.id);
      learner.sources.erase(step.id);
    } else if (file->second.path != step.file) {
      std::cout << fmt::format("{} is taken from {}\n", step.id, shown(folder / file->second.path));
    }
  }
  std::cout << std::flush;
}

// It checks what is packed and nothing else, so that a header which is left behind shows now.
size_t count_passing(const Context& context, sys::Options given, const Sources& packed,
                     const Student& learner, const std::vector<ChosenStep>& steps) {
  const sys::TemporaryFolder unpacked;
  for (const auto& [place, contents] : packed) sys::write_file(unpacked / place, contents);
  given.values["--extra"] = conditions_from(given).extras;
  size_t passing = 0;
  for (const auto& [chapter, step] : steps) {
    if (!learner.files.contains(step->id)) continue;
    const sys::Outcome outcome =
        sys::run(sys::join({{"env", "-C", unpacked.path(), context.installation.programs / "course",
                             "check", step->id, "--from", "workspace", "--no-compare"},
                            passed_on(options_for_check, given)}),
                 sys::no_deadline, {.capture = false});
    passing += outcome.succeeded();
  }
  return passing;
}

}  // namespace

int submit_command(const Arguments& arguments) {
  sys::Usage usage = {
      "course submit",
      "Checks your steps, and packs them with your own headers into a zip to hand in.",
      {{"--steps", "LIST", "As your instructor gives it, such as 1 or 2,3.fast"},
       {"--output", "FILE.zip", "The default is submission.zip"},
       {"--from", "DIR", "Use the steps in DIR, laid out like solutions/"}}};
  usage.options.insert(usage.options.end(), options_for_check.begin(), options_for_check.end());
  const sys::Options given = sys::parse_options(usage, arguments);
  const sys::Path output = given.find("--output").value_or("submission.zip");
  if (!is_zip_name(output)) {
    throw sys::UsageError(fmt::format(
        "--output must end in .zip, so that no source is overwritten: \"{}\"", output.string()));
  }
  const Context context(given.all("--extra"));
  const std::vector<ChosenStep> steps = steps_listed(context.catalog, given.required("--steps"));
  const sys::Path folder = context.step_folder(given, false);

  // An earlier submission may lie in the workspace.
  Student learner = sort_student(folder, context.catalog, steps, Zips::ignored);
  drop_unstarted(learner, steps, folder);
  if (learner.files.empty()) {
    std::cout << "There is nothing to hand in, so no zip is written.\n";
    return 1;
  }
  Sources packed;
  for (const auto& [place, contents] : in_one_folder(learner, steps))
    packed["workspace" / place] = contents;
  write_zip(output, packed);
  const size_t passing = count_passing(context, given, packed, learner, steps);

  std::cout << fmt::format("\nHand in {}, which holds:\n", output.string());
  for (const auto& [place, contents] : packed) std::cout << "  " << place.string() << '\n';
  std::cout << fmt::format("{} of {} passed\n", passing, sys::counted(steps.size(), "step"));
  return passing == steps.size() ? 0 : 1;
}

}  // namespace course::grading
