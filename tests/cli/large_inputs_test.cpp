#include "support/course.hpp"

namespace course::test {

TEST_CASE("run takes a large input in the fast mode, and says what that leaves unchecked") {
  const Shell shell;
  const sys::Command run = {"run", "1", "--size", "300000", "--seed", "1", "--backend", "emulator"};
  CHECK(contains(shell.course(run).out, "Races, unset memory and stray reads are not checked"));

  const nlohmann::json fast = shell.course(sys::join({run, {"--json"}})).json();
  const nlohmann::json checked = shell.course(sys::join({run, {"--json", "--all-checks"}})).json();
  CHECK(fast.at("result") == checked.at("result"));
  CHECK(fast.at("backend") == "emulator");
  CHECK(fast.at("steps").at(3).at("unchecked").size() == 1);
  CHECK_FALSE(fast.at("steps").at(3).contains("counts"));
  CHECK(checked.at("steps").at(3).at("unchecked").empty());
  CHECK(checked.at("steps").at(3).at("counts").at("span") > 0);
}

TEST_CASE("a learner's step runs in the fast mode too") {
  const Shell shell;
  const std::string file = "01_block_max/step2_tree.cu";
  shell.write("workspace/" + file, sys::read_file(context().solutions() / file));
  const nlohmann::json step =
      shell.course({"run", "1", "--mine", "--size", "300000", "--backend", "emulator", "--json"})
          .json()
          .at("steps")
          .at(1);
  CHECK(step.at("status") == "passed");
  CHECK(step.at("unchecked").size() == 1);
}

}  // namespace course::test
