#include "support/course.hpp"

namespace course::test {

// The text of the product's file, beside the run.
static std::pair<Ran, std::string> multiply(const std::string& a, const std::string& b) {
  const Shell shell;
  const sys::Path output = shell.folder() / "c.csv";
  const Ran ran = shell.course({"run", "11", "--input", shell.write("a.csv", a), "--other",
                                shell.write("b.csv", b), "--output", output, "--json"});
  return {ran, exists(output) ? sys::read_file(output) : "no file"};
}

TEST_CASE("chapter 11 answers its example with every step") {
  const Ran ran = Shell().course({"run", "11"});
  CHECK(ran.status == 0);
  for (const char* part : {"139", "154", "11.1 ", "11.6 "}) CHECK(contains(ran.out, part));
}

TEST_CASE("chapter 11 writes the product, with the second matrix's header") {
  const auto [ran, product] = multiply("x;y;z\n1;2;3\n4;5;6,5\n", "price\n10\n100\n1000\n");
  CHECK(ran.result() == nlohmann::json{{"rows", 2}, {"columns", 1}});
  CHECK(product == "price\n3210\n7040\n");
}

TEST_CASE("chapter 11 reports the product in float, also of values that a half cannot hold") {
  CHECK(multiply("2049\n", "1\n").second == "2049\n");
  const auto [ran, product] = multiply("70000,1\n", "1,0\n1,1\n");
  CHECK(product == "70001,1\n");
  CHECK(contains(ran.err, "65504"));
}

TEST_CASE("chapter 11 takes products that leave the range of a float") {
  const auto [ran, product] = multiply("1e30\n1e-30\n", "1e30,1e-30\n");
  CHECK(ran.status == 0);
  CHECK(product == "inf,1\n1,0\n");
}

TEST_CASE("chapter 11 gives both shapes when they do not fit") {
  const auto [ran, product] = multiply("1,2,3\n4,5,6\n", "1,2,3,4\n5,6,7,8\n");
  expect_refusal(ran, "a.csv is 2 x 3");
  expect_refusal(ran, "b.csv is 2 x 4");
  CHECK(product == "no file");
}

TEST_CASE("chapter 11 refuses a missing matrix, and a product too large for the emulator") {
  expect_refusal(Shell().course({"run", "11", "--input", "-"}, "1\n"), "--other");
  expect_refusal(Shell().course({"run", "11", "--size", "2^24", "--backend", "emulator"}),
                 "too large a product");
}

}  // namespace course::test
