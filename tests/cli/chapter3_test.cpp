#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 3 answers its example") {
  CHECK(Shell().course({"run", "3", "--json"}).result()["sum"] == 27);
}

TEST_CASE("chapter 3 selects from a column") {
  const Shell shell;
  const std::string file = shell.write("sales.csv", "day,amount\na,4\nb,0.1\nc,-8\nd,16\ne,0.5\n");
  const auto sum_with = [&](sys::Command options) {
    options.insert(options.begin(), {"run", "3", "--input", file, "--column", "amount", "--json"});
    return shell.course(options).result()["sum"];
  };
  CHECK(sum_with({"--stride", "2"}) == -3.5);
  CHECK(sum_with({"--offset", "1", "--stride", "2", "--above", "0.1"}) == 16);
  CHECK(sum_with({"--offset", "2", "--stride", "18446744073709551615", "--above", "-9"}) == -8);
  CHECK(sum_with({"--offset", "5"}) == 0);
}

TEST_CASE("chapter 3 says when it leaves out a NaN") {
  const Ran ran = Shell().course({"run", "3", "--input", "-", "--json"}, "1\nnan\n2\n");
  CHECK(ran.result()["sum"] == 3);
  CHECK(contains(ran.err, "left out of the sum: 1"));
}

TEST_CASE("chapter 3 refuses bad options") {
  const std::vector<std::pair<std::string, std::string>> options = {
      {"--stride", "0"}, {"--offset", "1.5"}, {"--above", "nan"}, {"--above", "1e40"}};
  for (const auto& [name, value] : options) {
    expect_refusal(Shell().course({"run", "3", name, value}), name);
  }
}

}  // namespace course::test
