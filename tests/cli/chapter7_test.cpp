#include "support/course.hpp"

namespace course::test {

static nlohmann::json sorted_order(const std::string& table, const std::string& key) {
  const Ran ran = Shell().course({"run", "7", "--input", "-", "--key", key, "--json"}, table);
  return ran.result()["order"];
}

TEST_CASE("chapter 7 answers its example") {
  const Ran ran = Shell().course({"run", "7"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "gathered:  10 20 30\nscattered: 20 30 10"));
  CHECK(contains(ran.out, "order: 1 2 0"));
}

TEST_CASE("chapter 7 writes the sorted table with every cell's text") {
  const Shell shell;
  const std::string table =
      "region,price,note\nwest,1.50,\"a, b\"\neast,1e1,007\nwest,-2,\neast,9,=x\n";
  const std::string input = shell.write("sales.csv", table);
  const std::string output = shell.folder() / "sorted.csv";
  const Ran ran = shell.course(
      {"run", "7", "--input", input, "--key", "region,price", "--output", output, "--json"});
  CHECK(ran.result()["order"] == nlohmann::json{3, 1, 2, 0});
  CHECK(sys::read_file(output) ==
        "region,price,note\neast,9,=x\neast,1e1,007\nwest,-2,\nwest,1.50,\"a, b\"\n");
  CHECK(sys::read_file(input) == table);
}

TEST_CASE("chapter 7 orders a file's keys exactly") {
  CHECK(sorted_order("id\n9007199254740993\n9007199254740992\n16777217\n16777216\n", "id") ==
        nlohmann::json{3, 2, 1, 0});
  CHECK(sorted_order("x\nnan\n0\ninf\n-0\n-inf\n", "1") == nlohmann::json{4, 1, 3, 2, 0});
  CHECK(sorted_order("\"a,b\",c\n2,1\n1,2\n", "a,b") == nlohmann::json{1, 0});
}

TEST_CASE("chapter 7 refuses bad options and touches no file") {
  const Shell shell;
  const std::string input = shell.write("in.csv", "a,b\n2,1\n1,2\n");
  const std::string output = shell.write("out.csv", "earlier work");
  const auto sort = [&](const std::string& key, const std::string& to) {
    return shell.course({"run", "7", "--input", input, "--key", key, "--output", to});
  };
  expect_refusal(sort("a,nope", output), "nope");
  expect_refusal(sort("a,", output), "comma");
  expect_refusal(sort("a", "-"), "needs a file");
  expect_refusal(sort("a", shell.folder() / "." / "in.csv"), "is the input file");
  CHECK(sys::read_file(input) == "a,b\n2,1\n1,2\n");
  CHECK(sys::read_file(output) == "earlier work");
}

}  // namespace course::test
