#include "estimates/subjects.hpp"

#include <regex>

#include "course/checker.hpp"
#include "harness/verdict_json.hpp"
#include "support/variants.hpp"

namespace course::test {
namespace {

const sys::Path own_folder = sys::Path(COURSE_SOURCE_DIR) / "tests/estimates";

// As far as the emulator gets in some seconds. 0 is the budget case's own size.
std::vector<size_t> sizes_for(const Subject& subject) {
  const Step& step = *subject.step->step;
  const unsigned chapter = subject.step->chapter->number;
  if (chapter == 9 && step.id != "9.1") return {0};  // larger inputs only make more chunks
  if (step.id == "12.fast") return {0};              // its rows cannot be longer
  if (step.id == "4.4") return {0, 1 << 16};         // rows
  if (chapter == 11 ||
      (chapter == 12 && !step.jobs.contains("softmax") && !step.jobs.contains("layer norm")))
    return {0, 1 << 14};
  if (step.library || chapter == 7 || chapter == 8) return {0, 1 << 16};
  return {0, 1 << 17, size_t{1} << (subject.name == step.id ? 22 : 19)};
}

std::vector<Trip> count_program(const Subject& subject) {
  const Shell shell;
  const sys::Path file = shell.folder() / "report.json";
  const Ran ran =
      shell.course({"exec", own_folder / subject.name, "--report", file, "--timeout", "0"});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  std::vector<Trip> trips;
  for (const emu::LaunchReport& launch :
       emu::report_from_json_text(sys::read_file(file)).launches) {
    trips.push_back({launch.kernel, launch.threads, {launch.workload}});
  }
  return trips;
}

}  // namespace

std::vector<Subject> chosen_subjects(const std::string& usual) {
  std::vector<Subject> subjects;
  for (const std::string set : {"tuning", "unseen"}) {
    if (!exists(own_folder / set)) continue;
    for (const sys::Path& file : std::filesystem::directory_iterator(own_folder / set)) {
      subjects.push_back({file.lexically_relative(own_folder), set, {}, ""});
    }
  }
  for (const ChosenStep& chosen : context().catalog.choose("")) {
    const std::string& id = chosen.step->id;
    subjects.push_back({id, "course", chosen, source_of(chosen, nlohmann::json::object())});
    for (const nlohmann::json& variant : variants_of(chosen)) {
      if (variant.at("status") != "over-budget" || variant.contains("step")) continue;
      const std::string source = source_of(chosen, variant);
      // These are refused for borrowing, and are not slow.
      if (!chosen.step->library && std::regex_search(source, std::regex("<(cub|thrust)/")))
        continue;
      subjects.push_back(
          {id + ": " + variant.at("name").get<std::string>(), "course", chosen, source});
    }
  }
  const char* wanted = std::getenv("COURSE_ESTIMATES");
  const std::regex pattern(wanted != nullptr ? wanted : usual);
  std::erase_if(subjects,
                [&](const Subject& each) { return !std::regex_search(each.name, pattern); });
  return subjects;
}

std::vector<Trip> count_on_emulator(const Subject& subject) {
  if (!subject.step) return count_program(subject);
  const ChosenStep& chosen = *subject.step;
  const sys::TemporaryFolder folder;
  sys::write_file(folder / chosen.step->file, subject.source);
  const PlannedStep built = build_runner(context().installation, chosen, folder / chosen.step->file,
                                         Backend::emulator, folder.path());
  REQUIRE_MESSAGE(!built.runner.empty(), explain(built.obstacle));
  Trial trial = trial_of(subject);
  trial.runner = built.runner;
  const Verdict verdict = run_checks(chosen, trial, folder.path());
  auto launch = verdict.report.launches.begin();
  std::vector<Trip> trips;
  for (const Projection& each : verdict.projections) {
    Trip& trip = trips.emplace_back(Trip{each.job, each.calls.front().size, {}});
    for (const WorkPart& part : each.calls.front().parts) {
      for (int count = 0; !part.route && count < part.count; ++count) {
        trip.launches.push_back((launch++)->workload);
      }
    }
  }
  return trips;
}

Trial trial_of(const Subject& subject) {
  return {.manifest = subject.step->step->manifest,
          .runner = {},
          .seed = 1,
          .seconds_per_call = 200,
          .projects = true,
          .sizes = sizes_for(subject)};
}

sys::Path measured_file(const std::string& card) {
  return own_folder / "measured" / (card + ".json");
}

}  // namespace course::test
