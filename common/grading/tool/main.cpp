// `course` hands its commands for instructors over to this program.
#include <clocale>

#include "grading/commands.hpp"
#include "grading/job.hpp"

namespace course::grading {

static int dispatch(const Arguments& arguments) {
  return run_named({{"grade", grade_command},
                    {"gradescope", gradescope_command},
                    {"autograde", autograde_command},
                    {"job", job_command}},
                   arguments);
}

}  // namespace course::grading

int main(int argc, char** argv) {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding
  return course::guarded_main(argc, argv, course::grading::dispatch);
}
