#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 2 answers its example") {
  const nlohmann::json expected = {{"max", 10}, {"index", 1}, {"first_difference", 3}, {"sign", 1}};
  CHECK(Shell().course({"run", "2", "--json"}).result() == expected);
}

TEST_CASE("chapter 2 compares the columns of a file") {
  const Shell shell;
  const std::string file = shell.write("pair.csv", "a,b,c\n1,1,1\n8,8,8\n8,9,8\n");
  const auto result_against = [&](const std::string& other) {
    return shell.course({"run", "2", "--input", file, "--column", "a", "--other", other, "--json"})
        .result();
  };
  CHECK(result_against("b") ==
        nlohmann::json{{"max", 8}, {"index", 1}, {"first_difference", 2}, {"sign", -1}});
  CHECK(result_against("3") ==
        nlohmann::json{{"max", 8}, {"index", 1}, {"first_difference", nullptr}, {"sign", 0}});

  expect_refusal(shell.course({"run", "2", "--input", file, "--column", "a", "--other", "d"}),
                 "--other");
}

TEST_CASE("chapter 2 has no index when there are only NaNs") {
  const Ran ran = Shell().course({"run", "2", "--input", "-", "--json"}, "x\nnan\nnan\n");
  CHECK(ran.result() == nlohmann::json{{"max", "-inf"}, {"index", nullptr}});
}

}  // namespace course::test
