#include <iostream>

#include "cli/commands.hpp"
#include "cli/supervisor.hpp"
#include "harness/number_text.hpp"

namespace course {
namespace {

struct CommandInfo {
  const char* name;
  const char* synopsis;
  const char* purpose;
  CommandFunction run;
  // In place of `run`: a program that is built on first use, so that `course run` need not wait
  // for it. It gets the command's name as its first argument.
  const char* program = nullptr;
};

template <int (*Command)(const Context&, const Arguments&)>
int in_context(const Arguments& arguments) {
  return Command(Context(), arguments);
}

constexpr CommandInfo commands[] = {
    {"run", "CH [--input FILE]", "Run a chapter's steps on its example or your data",
     in_context<run_command>},
    {"progress", "", "Show what has passed, and what is next (the default)", nullptr,
     "course-learner"},
    {"check", "[CH[.STEP]]", "Test your steps", check_command},
    {"watch", "[CH[.STEP]]", "Check at every save, and move on after a pass", nullptr,
     "course-learner"},
    {"hint", "[CH[.STEP]]", "Show one more hint", nullptr, "course-learner"},
    {"reset", "CH[.STEP]", "Restore a skeleton, and keep your version", nullptr, "course-learner"},
    {"exec", "FILE.cu...", "Run any CUDA program on the emulator", in_context<exec_command>},
    {"trace", "CH.STEP | FILE.cu", "Draw what the threads do, as an HTML page", nullptr,
     "course-trace"},
    {"bench", "[CH]", "Time the steps beside the library (GPU only)", in_context<bench_command>},
    {"book", "", "Build the lessons into a searchable site", nullptr, "course-book"},
    {"figures", "[CH]", "Redraw the lessons' figures", nullptr, "course-book"},
    {"init", "DIR", "Make a learner's folder for a workshop", nullptr, "course-workshop"},
    {"grade", "SUBMISSIONS --out DIR", "Grade a class", nullptr, "course-grade"},
    {"gradescope", "--steps LIST", "Make an autograder for Gradescope", nullptr, "course-grade"},
    {"test", "[--gpu]", "Build everything and run the project's tests", in_context<test_command>}};

int print_help() {
  std::vector<std::vector<std::string>> rows;
  for (const CommandInfo& command : commands) {
    rows.push_back({text("  course ", command.name, ' ', command.synopsis), command.purpose});
  }
  std::cout << "Warp by Warp, a CUDA C++ course in reductions, scans and sorts.\n\n"
            << aligned_table(rows, 2) << "\nEvery command takes --help.\n";
  return 0;
}

int carry_out(const CommandInfo& command, const Arguments& arguments) {
  if (command.run != nullptr) return command.run(arguments);
  const Context context;
  context.installation.build({command.program});
  sys::become(
      sys::join({{context.installation.helpers / command.program, command.name}, arguments}));
}

int dispatch(const Arguments& arguments) {
  if (arguments.empty()) return dispatch({"progress"});
  const std::string& name = arguments.front();
  if (name == "help" || name == "--help" || name == "-h") return print_help();
  std::vector<std::string> names;
  for (const CommandInfo& command : commands) {
    if (name == command.name) return carry_out(command, {arguments.begin() + 1, arguments.end()});
    names.emplace_back(command.name);
  }
  const bool is_number = name.find_first_of("0123456789") == 0;
  throw sys::UsageError(text("there is no command \"", name, "\". Did you mean ",
                             is_number ? "check " + name : closest(name, names), '?'));
}

}  // namespace
}  // namespace course

int main(int argc, char** argv) {
  try {
    return course::supervise([&] { return course::guarded_main(argc, argv, course::dispatch); });
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
