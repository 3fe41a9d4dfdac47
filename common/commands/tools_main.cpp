// `course` hands the commands that a learner can start without over to this program.
#include <clocale>
#include <map>

#include "commands/commands.hpp"
#include "commands/grade/commands.hpp"

namespace course {

static int dispatch(const Arguments& arguments) {
  const std::map<std::string, CommandFunction> commands = {
      {"trace", trace_command},
      {"book", book_command},
      {"figures", figures_command},
      {"init", init_command},
      {"new", new_command},
      {"submit", grading::submit_command},
      {"grade", grading::grade_command},
      {"gradescope", grading::gradescope_command},
      {"autograde", grading::autograde_command},
      {"job", grading::job_command}};
  if (arguments.empty() || !commands.contains(arguments.front())) {
    throw sys::UsageError("this program is a part of `course`. Run that instead.");
  }
  return commands.at(arguments.front())({arguments.begin() + 1, arguments.end()});
}

}  // namespace course

int main(int argc, char** argv) {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding
  return course::guarded_main(argc, argv, course::dispatch);
}
