#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 5 answers its example") {
  const Ran ran = Shell().course({"run", "5", "--json"});
  CHECK(ran.result()["bins"] == nlohmann::json{0, 1, 3, 4, 6});
  CHECK(ran.result()["counts"] == nlohmann::json{4, 3, 2, 1, 5});
}

TEST_CASE("chapter 5 counts a column with more bins than fit in shared memory") {
  const Shell shell;
  const std::string file = shell.write("data.csv", "t,level\n0.5,20000\n1.5,3\n2.5,20000\n");
  const Ran ran = shell.course({"run", "5", "--input", file, "--column", "level", "--json"});
  CHECK(ran.result()["bins"] == nlohmann::json{3, 20000});
  CHECK(ran.result()["counts"] == nlohmann::json{1, 2});
}

TEST_CASE("chapter 5 refuses bad input") {
  const Shell shell;
  for (const std::string sample : {"-1", "2.5", "16777216"}) {
    const std::string file = shell.write("bad.csv", "level\n1\n" + sample + '\n');
    expect_refusal(shell.course({"run", "5", "--input", file}), "bad.csv:3");
  }
}

}  // namespace course::test
