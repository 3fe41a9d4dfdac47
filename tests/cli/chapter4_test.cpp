#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 4 answers its example") {
  const nlohmann::json result = Shell().course({"run", "4", "--ddof", "1", "--json"}).result();
  CHECK(std::abs(result["mean"].get<double>() - 10000000.2) < 1e-8);
  CHECK(std::abs(std::sqrt(result["variance"].get<double>()) - 0.1) < 1e-8);
}

TEST_CASE("chapter 4 takes all numeric cells, or one column") {
  const Shell shell;
  const std::string file = shell.write("data.csv", "name,a,b\nx,1,7\ny,5,7\n");
  const nlohmann::json all = shell.course({"run", "4", "--input", file, "--json"}).result();
  CHECK(all["mean"] == 5);
  CHECK(all["variance"] == 6);
  CHECK(all["column_variances"] == nlohmann::json{4, 0});

  const Ran one =
      shell.course({"run", "4", "--input", file, "--column", "a", "--ddof", "1", "--json"});
  CHECK(one.result()["variance"] == 8);
}

TEST_CASE("chapter 4 has no sample variance for one value") {
  const Ran ran = Shell().course({"run", "4", "--input", "-", "--ddof", "1", "--json"}, "3\n");
  CHECK(ran.result()["mean"] == 3);
  CHECK(ran.result()["variance"] == "nan");
}

TEST_CASE("chapter 4 refuses bad input") {
  expect_refusal(Shell().course({"run", "4", "--input", "-"}, "1e200\n-1e200\n"), "overflow");
}

TEST_CASE("chapter 4 refuses bad options") {
  expect_refusal(Shell().course({"run", "4", "--ddof=-1"}), "--ddof");
}

}  // namespace course::test
