#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 5 compacts the worked example") {
  const Ran ran = Shell().course({"run", "5", "--json"});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  CHECK(ran.json()["result"]["bins"] == nlohmann::json{0, 1, 3, 4, 6});
  CHECK(ran.json()["result"]["counts"] == nlohmann::json{4, 3, 2, 1, 5});
}

TEST_CASE("chapter 5 counts a column with more bins than fit in shared memory") {
  const Shell shell;
  const std::string file = shell.write("data.csv", "t,level\n0.5,20000\n1.5,3\n2.5,20000\n");
  const Ran ran = shell.course({"run", "5", "--input", file, "--column", "level", "--json"});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  CHECK(ran.json()["result"]["bins"] == nlohmann::json{3, 20000});
  CHECK(ran.json()["result"]["counts"] == nlohmann::json{1, 2});
}

TEST_CASE("chapter 5 names the line of a sample that has no bin") {
  const Shell shell;
  for (const std::string sample : {"-1", "2.5", "16777216"}) {
    const std::string file = shell.write("bad.csv", "level\n1\n" + sample + '\n');
    const Ran ran = shell.course({"run", "5", "--input", file});
    CHECK(ran.status == 2);
    CHECK(contains(ran.err, "bad.csv:3"));
  }
}

}  // namespace course::test
