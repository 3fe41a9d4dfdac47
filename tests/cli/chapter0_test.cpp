#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 0 answers its example") {
  const Ran ran = Shell().course({"run", "0"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "values: 3 10 1 9 2 8\n"));
  CHECK(contains(ran.out, "sums: 13 30 31 49 52 68\nflipped: 9 2 8 3 10 1\n"));
  CHECK(contains(ran.out, "reversed: 8 2 9 1 10 3\nabove: 3\n"));
}

TEST_CASE("chapter 0 takes a column through every step") {
  const Shell shell;
  const std::string file = shell.write("towns.csv", "town,high\nA,7.5\nB,5\nC,-2.25\n");
  const Ran ran = shell.course({"run", "0", "--input", file, "--column", "high", "--json"});
  CHECK(ran.result()["sums"] == nlohmann::json{17.5, 25, 27.75});
  CHECK(ran.result()["reversed"] == nlohmann::json{-2.25, 5, 7.5});
  CHECK(ran.result()["above"] == 1);
  const nlohmann::json json = ran.json();
  REQUIRE(json["steps"].size() == 6);
  for (const nlohmann::json& step : json["steps"]) CHECK(step["status"] == "passed");
}

TEST_CASE("chapter 0 counts nothing among no values") {
  CHECK(Shell().course({"run", "0", "--size", "0", "--json"}).result()["above"] == 0);
}

TEST_CASE("chapter 0's program, and its mistakes, do what the lesson says") {
  const Shell shell;
  const sys::Path example = context().catalog.chapter("0").folder / "example.cu";
  const Ran right = shell.course({"exec", example});
  CHECK(right.status == 0);
  CHECK(right.out == "100 C is 212 F\nok\n");

  const std::string program = sys::read_file(example);
  const std::array<std::string, 3> mistakes[] = {
      {"if (index < count) f", "f", "out-of-bounds"},
      {">>>(celsius", ">>>(temperatures.data()", "host-pointer"},
      {"check(cudaFree(celsius));", "std::printf(\"%g\", fahrenheit[100]);", "device-pointer"},
      {"check(cudaMemcpy(celsius,", "//", "uninitialized-read"},
      {"block_size = 256", "block_size = 2048", "invalid-launch"}};
  for (const auto& [before, after, kind] : mistakes) {
    const Ran wrong =
        shell.course({"exec", shell.write("wrong.cu", replaced(program, before, after))});
    CHECK_MESSAGE(contains(wrong.err, "error: " + kind), wrong.err);
  }
}

}  // namespace course::test
