#include "course/estimates.hpp"

#include "base/parallel.hpp"
#include "course/checker.hpp"
#include "harness/verdict_json.hpp"

namespace course {

std::vector<Projection> project_step(const ChosenStep& chosen, const sys::Command& runner) {
  const sys::TemporaryFolder folder;
  // One seed for all, so that two versions of a step get the same data.
  const Trial trial{.manifest = chosen.step->manifest,
                    .runner = runner,
                    .seed = 1,
                    .seconds_per_call = 60,
                    .projects = true};
  return run_checks(chosen, trial, folder / "step").projections;
}

std::vector<Projection> project_file(const Installation& installation, const ChosenStep& chosen,
                                     const sys::Path& file) {
  const sys::TemporaryFolder folder;
  const PlannedStep built =
      build_runner(installation, chosen, file, Backend::emulator, folder.path());
  if (built.runner.empty()) throw std::runtime_error(explain(built.obstacle));
  return project_step(chosen, built.runner);
}

Projections recorded_projections(const ChapterInfo& chapter) {
  const sys::Path file = chapter.harness_file("estimates.json");
  return exists(file) ? projections_from_json_text(sys::read_file(file)) : Projections{};
}

Projections project_chapter(const Installation& installation, const ChapterInfo& chapter) {
  installation.build(targets_for_checking(chapter, false));
  std::vector<Step> steps;
  std::ranges::copy_if(chapter.steps, std::back_inserter(steps),
                       [](const Step& step) { return step.kind == StepKind::numbered; });
  if (const sys::Path peers = chapter.harness_file("library"); exists(peers)) {
    for (const sys::Path& file : std::filesystem::directory_iterator(peers)) {
      if (file.extension() != ".json") continue;
      // Such a peer needs a newer CCCL than the emulator runs, or a library that has no counts.
      if (Step peer = read_step(file); peer.needs_header.empty()) steps.push_back(std::move(peer));
    }
  }
  std::vector<std::vector<Projection>> found(steps.size());
  sys::in_parallel(steps.size(), 0, [&](size_t index) {
    const Step& step = steps[index];
    found[index] =
        project_file(installation, {&chapter, &step},
                     installation.root / (step.is_peer ? "chapters" : "solutions") / step.file);
  });
  Projections all;
  for (size_t index = 0; index < steps.size(); ++index) {
    if (!found[index].empty())
      all[steps[index].is_peer ? steps[index].title : steps[index].id] = found[index];
  }
  return all;
}

}  // namespace course
