// `course` hands its commands progress, watch, hint and reset over to this program.
#include "learner/commands.hpp"

namespace course {

static int dispatch(const Arguments& arguments) {
  const std::map<std::string, int (*)(const Arguments&)> commands = {{"progress", progress_command},
                                                                     {"watch", watch_command},
                                                                     {"hint", hint_command},
                                                                     {"reset", reset_command}};
  if (arguments.empty() || !commands.contains(arguments.front())) {
    throw sys::UsageError("this program is a part of `course`. Run that instead.");
  }
  return commands.at(arguments.front())({arguments.begin() + 1, arguments.end()});
}

}  // namespace course

int main(int argc, char** argv) { return course::guarded_main(argc, argv, course::dispatch); }
