#include "support/course.hpp"

namespace course::test {
namespace {

nlohmann::json sorted_order(const std::string& table, const std::string& key) {
  const Ran ran = Shell().course({"run", "7", "--input", "-", "--key", key, "--json"}, table);
  REQUIRE_MESSAGE(ran.status == 0, ran.err);
  return ran.json()["result"]["order"];
}

}  // namespace

TEST_CASE("chapter 7 shows gather and scatter on its example") {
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
  REQUIRE(ran.status == 0);
  CHECK(ran.json()["result"]["order"] == nlohmann::json{3, 1, 2, 0});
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
  const auto refusal = [&](const std::string& key, const std::string& to) {
    const Ran ran = shell.course({"run", "7", "--input", input, "--key", key, "--output", to});
    CHECK(ran.status == 2);
    return ran.err;
  };
  CHECK(contains(refusal("a,nope", output), "nope"));
  CHECK(contains(refusal("a,", output), "comma"));
  CHECK(contains(refusal("a", "-"), "needs a file"));
  CHECK(contains(refusal("a", shell.folder() / "." / "in.csv"), "is the input file"));
  CHECK(sys::read_file(input) == "a,b\n2,1\n1,2\n");
  CHECK(sys::read_file(output) == "earlier work");
}

}  // namespace course::test
