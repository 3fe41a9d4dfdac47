#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 1 answers its example") {
  const Ran ran = Shell().course({"run", "1"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "phase 1: 10 8 8 6 5\nphase 2: 10 5\nphase 3: 10\n"));
  CHECK(contains(ran.out, "max: 10\n"));
}

TEST_CASE("chapter 1 finds the maximum of a column with every step") {
  const Shell shell;
  const std::string file = shell.write("cold.csv", "town,low\nA,-7.5\nB,nan\nC,-2.25\n");
  const Ran ran = shell.course({"run", "1", "--input", file, "--column", "low", "--json"});
  CHECK(ran.result()["max"] == -2.25);
  const nlohmann::json json = ran.json();
  REQUIRE(json["steps"].size() == 4);
  for (const nlohmann::json& step : json["steps"]) CHECK(step["status"] == "passed");

  expect_refusal(shell.course({"run", "1", "--input", file, "--column", "high"}), "high");
}

TEST_CASE("chapter 1 gives -inf for no values") {
  CHECK(Shell().course({"run", "1", "--size", "0", "--json"}).result()["max"] == "-inf");
}

}  // namespace course::test
