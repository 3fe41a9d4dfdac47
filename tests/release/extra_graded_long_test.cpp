#include "release/released.hpp"
#include "support/tools.hpp"

namespace course::test {

TEST_CASE("grade gives the released scores for the --extra folder, in the sandbox") {
  require_sandbox();
  const Released released;
  released.output({"grade", "extra-class", "--steps", "1.5,2.4,10", "--extra", "extra", "--points",
                   "extra-points.json", "--timeout", "300", "--backend", "emulator", "--out",
                   "out"});
  expect_scores_of(released.json("json/extra-grades.json"), released.json("out/grades.json"));
}

}  // namespace course::test
