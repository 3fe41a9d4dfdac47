#include "support/course.hpp"

namespace course::test {

TEST_CASE("chapter 1 answers its example") {
  const Ran ran = Shell().course({"run", "1"});
  CHECK(ran.status == 0);
  CHECK(contains(ran.out, "phase 1: 10 8 8 6 5\nphase 2: 10 5\nphase 3: 10\n"));
  CHECK(contains(ran.out, "max: 10\n"));
}

TEST_CASE("chapter 1 finds the maximum of a column with every step") {
  const Shell shell;
  const std::string file = shell.write("cold.csv", "town,low\nA,-7.5\nB,nan\nC,-2.25\n");
  const Ran ran = shell.course({"run", "1", "--input", file, "--column", "low", "--json"});
  CHECK(ran.result()["max"] == -2.25);
  const nlohmann::json json = ran.json();
  REQUIRE(json["steps"].size() == 4);
  for (const nlohmann::json& step : json["steps"]) CHECK(step["status"] == "passed");

  expect_refusal(shell.course({"run", "1", "--input", file, "--column", "high"}), "high");
}

TEST_CASE("chapter 1 gives -inf for no values") {
  CHECK(Shell().course({"run", "1", "--size", "0", "--json"}).result()["max"] == "-inf");
}

TEST_CASE("chapter 1 does not take the header of a pandas Series for a value") {
  const std::string series = "0\n-1.5\n-3.5\n-0.5\n";
  expect_refusal(Shell().course({"run", "1", "--input", "-"}, series), "--header or --no-header");
  const Ran ran = Shell().course({"run", "1", "--input", "-", "--header", "--json"}, series);
  CHECK(ran.result()["max"] == -0.5);
}

TEST_CASE("output that cannot be written is an error") {
  const std::string course = context().installation.programs / "course";
  const std::string chapter = context().installation.programs / "01_block_max";
  for (const sys::Command& command : {sys::Command{course, "run", "1", "--json"},
                                      {course, "help"},
                                      {course, "check", "--help"},
                                      {course, "book", "--help"},
                                      {chapter},
                                      {chapter, "--help"}}) {
    const sys::Outcome outcome =
        sys::run(sys::join({{"sh", "-c", R"(exec "$@" >/dev/full)", "sh"}, command}));
    CHECK(outcome.exit_code == 2);
    CHECK_MESSAGE(contains(outcome.output, "cannot write to standard output"), outcome.output);
  }
}

}  // namespace course::test
