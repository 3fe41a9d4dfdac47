#include <regex>

#include "learner.hpp"

namespace course::test {

TEST_CASE("after a pass on a GPU, the time stands beside the solution's and CUB's") {
  require_gpu();
  const Shell shell;
  const std::string file = "01_block_max/step4_grid_stride.cu";
  shell.write("workspace/" + file, sys::read_file(context().solutions() / file));
  const Ran ran = shell.course({"check", "1.4"});
  REQUIRE_MESSAGE(ran.status == 0, (ran.out + ran.err));
  for (const std::string row : {"yours", "solution", "cub.*"}) {
    const std::regex timed(row + R"( +[0-9.]+ us)", std::regex::icase);
    CHECK_MESSAGE(std::regex_search(ran.out, timed), (ran.out + ran.err));
  }
}

}  // namespace course::test
