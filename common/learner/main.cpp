// `course` hands its commands progress, watch, hint and reset over to this program.
#include "learner/commands.hpp"

namespace course {

static int dispatch(const Arguments& arguments) {
  return run_named({{"progress", progress_command},
                    {"watch", watch_command},
                    {"hint", hint_command},
                    {"reset", reset_command}},
                   arguments);
}

}  // namespace course

int main(int argc, char** argv) { return course::guarded_main(argc, argv, course::dispatch); }
