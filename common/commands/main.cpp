#include <iostream>

#include "commands/commands.hpp"
#include "commands/supervisor.hpp"
#include "course/catalog.hpp"
#include "harness/number_text.hpp"

namespace course {
namespace {

struct CommandInfo {
  const char* name;
  const char* synopsis;
  const char* purpose;
  CommandFunction run = nullptr;  // null for the commands of course-tools
};

constexpr CommandInfo commands[] = {
    {"run", "CH [--input FILE]", "Run a chapter's steps on its example or your data", run_command},
    {"progress", "", "Show what has passed, and what is next (the default)", progress_command},
    {"check", "[CH[.STEP]]", "Test your steps", check_command},
    {"watch", "[CH[.STEP]]", "Check at every save, and move on after a pass", watch_command},
    {"hint", "[CH[.STEP]]", "Show one more hint", hint_command},
    {"reset", "CH[.STEP] [--blank]", "Restore a skeleton, and keep your version", reset_command},
    {"submit", "--steps LIST", "Check your steps, and pack them to hand in"},
    {"exec", "FILE.cu...", "Run any CUDA program on the emulator", exec_command},
    {"trace", "CH.STEP | FILE.cu", "Draw what the threads do, as an HTML page"},
    {"bench", "[CH]", "Time the steps beside the library (GPU only)", bench_command},
    {"book", "", "Build the lessons into a searchable site"},
    {"figures", "[CH]", "Redraw the lessons' figures"},
    {"init", "DIR", "Make a learner's folder for a workshop"},
    {"new", "step CH | chapter NAME", "Make a step or a chapter of your own, to edit"},
    {"grade", "SUBMISSIONS --out DIR", "Grade a class"},
    {"gradescope", "--steps LIST", "Make an autograder for Gradescope"},
    {"test", "[--all] [--gpu]", "Run the project's tests", test_command}};

int print_help() {
  std::vector<std::vector<std::string>> rows;
  for (const CommandInfo& command : commands) {
    rows.push_back(
        {fmt::format("  course {} {}", command.name, command.synopsis), command.purpose});
  }
  std::cout << "Warp by Warp, a CUDA C++ course from reductions to attention.\n\n"
            << aligned_table(rows, 2) << "\nEvery command takes --help.\n";
  return 0;
}

int carry_out(const CommandInfo& command, const Arguments& arguments) {
  if (command.run != nullptr) return command.run(arguments);
  const Installation installation = find_installation();
  installation.build({"course-tools"});
  sys::become(sys::join({{installation.helpers / "course-tools", command.name}, arguments}));
}

int dispatch(const Arguments& arguments) {
  if (arguments.empty()) return dispatch({"progress"});
  const std::string& name = arguments.front();
  if (name == "help" || name == "--help" || name == "-h") return print_help();
  if (name == "compile") return compile_command({arguments.begin() + 1, arguments.end()});
  std::vector<std::string> names;
  for (const CommandInfo& command : commands) {
    if (name == command.name) return carry_out(command, {arguments.begin() + 1, arguments.end()});
    names.emplace_back(command.name);
  }
  const bool is_number = name.find_first_of("0123456789") == 0;
  throw sys::UsageError(fmt::format("there is no command \"{}\". Did you mean {}?", name,
                                    is_number ? "check " + name : sys::closest(name, names)));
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
