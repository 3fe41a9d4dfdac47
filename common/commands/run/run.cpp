// `run` and `bench`, which both hand over to a chapter's executable.
#include <csignal>
#include <iostream>

#include "base/parallel.hpp"
#include "commands/commands.hpp"
#include "course/checker.hpp"
#include "course/context.hpp"
#include "course/estimates.hpp"
#include "harness/verdict_json.hpp"

namespace course {
namespace {

// The executable has the solutions in it. Anybody else's steps each get a process of their own.
class ChapterCommand {
 public:
  ChapterCommand(const Context& context, const ChapterInfo& chapter, const sys::Options& given) {
    const Installation& installation = context.installation;
    if (!chapter.has_executable()) {
      throw sys::UsageError(chapter.name + " has no main.cpp, so it can be checked but not run");
    }
    const sys::Path steps = context.step_folder(given, true);
    installation.build({chapter.name});
    words = {installation.programs / chapter.name};
    if (steps == context.solutions()) {
      if (given.has("--backend")) words.insert(words.end(), {"--backend", given.text("--backend")});
      return;
    }

    const Backend backend = context.backend(given);
    installation.build(backend == Backend::gpu ? sys::Command{runner_library(backend)}
                                               : targets_for_checking(chapter, false));
    const std::vector<ChosenStep> numbered = context.catalog.choose_required(chapter.name);
    std::vector<PlannedStep> plan(numbered.size());
    sys::in_parallel(plan.size(), 0, [&](size_t index) {
      const ChosenStep& chosen = numbered[index];
      const sys::Path file = steps / chosen.step->file;
      plan[index] =
          is_not_started(chosen, file)
              ? PlannedStep{*chosen.step, {}, {Status::not_started}}
              : build_runner(installation, chosen, file, backend, folder_ / chosen.step->id);
      if (backend == Backend::gpu || plan[index].runner.empty()) return;
      plan[index].fast_runner = build_runner(installation, chosen, file, Backend::fast_emulator,
                                             folder_ / chosen.step->id)
                                    .runner;
      plan[index].projections = project_step(chosen, plan[index].runner);
    });
    sys::write_file(folder_ / "plan.json", to_json_text(plan));
    words.insert(words.end(), {"--backend", name_of(backend), "--plan", folder_ / "plan.json"});
  }

  sys::Command words;

 private:
  sys::TemporaryFolder folder_;
};

int exit_status(const std::string& name, const sys::Outcome& outcome) {
  if (outcome.signal == 0) return outcome.exit_code;
  if (outcome.signal != SIGPIPE)
    std::cerr << "error: " << name << ' ' << outcome.describe() << '\n';
  return 1;
}

int run_chapter(const Context& context, const ChapterInfo& chapter, const sys::Options& given,
                const sys::Command& more) {
  const ChapterCommand command(context, chapter, given);
  return exit_status(chapter.name, sys::run(sys::join({command.words, more}), sys::no_deadline,
                                            {.capture = false}));
}

// A chapter's own options are not known before the chapter is, so they are taken to have a value.
bool awaits_value(const std::string& word) {
  const auto known = std::ranges::find(common_run_options, word, &sys::Option::name);
  if (known != common_run_options.end()) return !known->value.empty();
  return word.starts_with("--") && word != "--help" && word.find('=') == std::string::npos;
}

}  // namespace

int run_command(const Arguments& arguments) {
  const Context context;
  const sys::Usage usage{"course run", "", with_step_options({}), true};
  sys::Options given = sys::parse_options(usage, arguments);
  // The chapter is the first word that is no option's value.
  const auto chapter = std::ranges::find_if(given.rest, [&](const std::string& word) {
    return !word.starts_with('-') && (&word == given.rest.data() || !awaits_value(*(&word - 1)));
  });
  if (chapter == given.rest.end()) {
    const char* help =
        "course run CH [--mine | --solutions | --from DIR] [OPTIONS]\n"
        "Runs a chapter's steps. `course run CH --help` lists that chapter's options.";
    if (std::ranges::count(given.rest, "--help") + std::ranges::count(given.rest, "-h") == 0) {
      throw sys::UsageError(fmt::format("which chapter? Usage: {}", help));
    }
    std::cout << "Usage: " << help << '\n';
    return 0;
  }
  const ChapterInfo& found = context.catalog.chapter(*chapter);
  given.rest.erase(chapter);
  return run_chapter(context, found, given, given.rest);
}

int bench_command(const Arguments& arguments) {
  const Context context;
  sys::Options given = sys::parse_options(
      {"course bench", "Times each step beside the library and the memory's limit. Needs a GPU.",
       with_step_options({{"chapter", "CH", "The default is all of them"},
                          {"--size", "N", "In place of the usual sizes, such as 2^20"},
                          {"--sweep", "",
                           "Also time the tuned steps on five kinds of data, from 2^10 to 2^28 "
                           "elements or to --size"},
                          {"--seed", "N", "For the data"},
                          {"--json", "", "Print only JSON"}})},
      arguments);
  std::vector<const ChapterInfo*> chapters;
  for (const ChapterInfo& chapter : context.catalog.chapters()) {
    if (chapter.has_executable()) chapters.push_back(&chapter);
  }
  if (given.has("chapter")) chapters = {&context.catalog.chapter(given.text("chapter"))};
  if (context.backend(given) != Backend::gpu) {
    throw sys::UsageError(
        "a benchmark needs a GPU and nvcc. "
        "docs/performance.md has the recorded times; `course run` shows counts and estimates.");
  }

  sys::Command more = {given.has("--sweep") ? "--sweep" : "--bench"};
  for (const std::string option : {"--size", "--seed"}) {
    if (given.has(option)) more.insert(more.end(), {option, given.text(option)});
  }
  int status = 0;
  std::string command_line = "./course bench";
  for (const std::string& word : arguments) command_line += ' ' + word;
  nlohmann::json all = {
      {"backend", "gpu"}, {"command", command_line}, {"chapters", nlohmann::json::array()}};
  for (const ChapterInfo* chapter : chapters) {
    if (!given.has("--json")) {
      std::cout << "\n== " << chapter->name << '\n' << std::flush;
      status = std::max(status, run_chapter(context, *chapter, given, more));
      continue;
    }
    const ChapterCommand command(context, *chapter, given);
    const sys::Outcome outcome = sys::run(sys::join({command.words, more, {"--json"}}),
                                          sys::no_deadline, {.capture_errors = false});
    status = std::max(status, exit_status(chapter->name, outcome));
    if (outcome.output.empty()) continue;
    all["chapters"].emplace_back(nlohmann::json::parse(outcome.output))["chapter"] = chapter->name;
  }
  if (given.has("--json")) std::cout << printable(all) << '\n';
  return status;
}

}  // namespace course
