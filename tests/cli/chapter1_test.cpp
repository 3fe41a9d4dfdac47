#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 1 traces its example in phases") {
  const Ran ran = Shell().course({"run", "1"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "phase 1: 10 8 8 6 5\nphase 2: 10 5\nphase 3: 10\n"));
  CHECK(contains(ran.out, "max: 10\n"));
}

TEST_CASE("chapter 1 finds the maximum of a column with every step") {
  const Shell shell;
  const std::string file = shell.write("cold.csv", "town,low\nA,-7.5\nB,nan\nC,-2.25\n");
  const nlohmann::json json =
      shell.course({"run", "1", "--input", file, "--column", "low", "--json"}).json();
  CHECK(json["result"]["max"] == -2.25);
  REQUIRE(json["steps"].size() == 4);
  for (const nlohmann::json& step : json["steps"]) CHECK(step["status"] == "passed");

  const Ran unknown = shell.course({"run", "1", "--input", file, "--column", "high"});
  CHECK(unknown.status == 2);
  CHECK(contains(unknown.err, "high"));
}

TEST_CASE("chapter 1 gives -inf for no values") {
  CHECK(Shell().course({"run", "1", "--size", "0", "--json"}).json()["result"]["max"] == "-inf");
}

}  // namespace course::test
