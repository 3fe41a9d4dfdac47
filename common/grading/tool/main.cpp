// `course` hands its commands for instructors over to this program.
#include <clocale>

#include "grading/commands.hpp"
#include "grading/job.hpp"

namespace course::grading {

static int dispatch(const std::vector<std::string>& arguments) {
  const std::map<std::string, int (*)(const std::vector<std::string>&)> commands = {
      {"grade", grade_command},
      {"gradescope", gradescope_command},
      {"autograde", autograde_command},
      {"job", job_command}};
  if (arguments.empty() || !commands.contains(arguments.front())) {
    throw sys::UsageError("this program is run by `course grade` and `course gradescope`");
  }
  return commands.at(arguments.front())({arguments.begin() + 1, arguments.end()});
}

}  // namespace course::grading

int main(int argc, char** argv) {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding
  return course::guarded_main(argc, argv, course::grading::dispatch);
}
