#include <sstream>

#include "support/course.hpp"

namespace course::test {

static std::vector<double> numbers_in(const std::string& table) {
  std::string spaced = table;
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream words(spaced);
  std::vector<double> numbers;
  for (std::string word; words >> word;) numbers.push_back(std::stod(word));
  return numbers;
}

TEST_CASE("chapter 12 answers its examples with every step") {
  const Ran ran = Shell().course({"run", "12"});
  CHECK(ran.status == 0);
  for (const char* words : {"0.2368", "0.6439", "25.81", "12.3 layer", "12.6 attention"}) {
    CHECK_MESSAGE(contains(ran.out, words), words);
  }
}

TEST_CASE("chapter 12 writes the softmax of each row, also of large and masked scores") {
  const Shell shell;
  const std::string input =
      shell.write("scores.csv", "1000,1000\n-inf,3\n-inf,-inf\n0,1.0986123\n");
  const std::string output = shell.folder() / "weights.csv";
  const nlohmann::json result =
      shell.course({"run", "12", "--input", input, "--output", output, "--json"}).result();
  CHECK(result == nlohmann::json{{"rows", 4}, {"columns", 2}});

  const std::vector<double> expected = {0.5, 0.5, 0, 1, 0, 0, 0.25, 0.75};
  const std::vector<double> weights = numbers_in(sys::read_file(output));
  REQUIRE(weights.size() == expected.size());
  for (size_t cell = 0; cell < expected.size(); ++cell) {
    CHECK(std::abs(weights[cell] - expected[cell]) < 1e-6);
  }
}

TEST_CASE("chapter 12 refuses a ragged matrix, and keeps the old output") {
  const Shell shell;
  const std::string output = shell.write("weights.csv", "old\n");
  expect_refusal(shell.course({"run", "12", "--input", "-", "--output", output}, "1 2\n3 4\n5\n"),
                 ":3:");
  CHECK(sys::read_file(output) == "old\n");
}

}  // namespace course::test
