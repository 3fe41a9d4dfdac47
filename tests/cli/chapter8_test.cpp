#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 8 answers its example") {
  const Ran ran = Shell().course({"run", "8", "--json"});
  CHECK(ran.json()["steps"].size() == 3);
  CHECK(ran.result()["indices"] == nlohmann::json{1, 3, 5});
  CHECK(ran.result()["values"] == nlohmann::json{10, 9, 8});
}

TEST_CASE("chapter 8 gives all of a file's numbers when k is larger") {
  const Shell shell;
  const std::string file = shell.write("scores.csv", "name,score\na,-2\nb,nan\nc,inf\nd,-2\n");
  const Ran ran =
      shell.course({"run", "8", "--input", file, "--column", "score", "--k", "9", "--json"});
  CHECK(ran.result()["indices"] == nlohmann::json{2, 0, 3});
  CHECK(ran.result()["values"] == nlohmann::json{"inf", -2, -2});
}

TEST_CASE("chapter 8 leaves out the repeated argmax for a large k") {
  const Ran ran = Shell().course({"run", "8", "--size", "3000", "--k", "2000", "--json"});
  CHECK(ran.json()["steps"].size() == 2);
  CHECK(ran.result()["indices"].size() == 2000);
}

TEST_CASE("chapter 8 refuses bad options") {
  expect_refusal(Shell().course({"run", "8", "--k=-1"}), "--k");
}

}  // namespace course::test
