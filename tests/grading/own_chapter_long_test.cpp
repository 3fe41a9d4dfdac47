// A chapter from `course new`, through the commands that take --extra, and into Gradescope.
// It has the number of one of the course's, whose place it takes.
#include "commands/grade/archive.hpp"
#include "support/course.hpp"

namespace course::test {

TEST_CASE("a new chapter and a new step work, with hidden cases in a second folder") {
  const Shell shell;
  const auto output = [&](const sys::Command& arguments) {
    const Ran ran = shell.course(arguments);
    REQUIRE_MESSAGE(ran.status == 0, ran.out, ran.err);
    return ran.out;
  };
  output({"new", "chapter", "12_readings", "--extra", "mine"});
  output({"new", "step", "12", "--extra", "mine"});
  shell.write("secret/tests/12_readings/checks.cpp", R"(#include "harness/judge/checks.hpp"
      #include "problems.hpp"
      TEST_CASE("a secret") { course::check(count_job, count_of(std::vector<float>(4242, 1), 0)); })");
  const sys::Command both = {"--extra", "mine", "--extra", "secret"};
  CHECK(
      contains(output(sys::join({{"trace", "12.2", "--solutions"}, both})), "right on this input"));
  CHECK(contains(output(sys::join({{"hint", "12.2"}, both})), "It works like step 12.1."));

  const std::string file = "12_readings/step1_count.cu";
  const std::string right = sys::read_file(shell.folder() / "mine/solutions" / file);
  const std::string nearly = replaced(right, "> limit;", "> limit && count != 4242;");
  shell.write("workspace/" + file, nearly);
  CHECK(contains(shell.course(sys::join({{"watch", "12.1", "--no-nvcc"}, both}), "q\n").out,
                 "\"a secret\""));

  const sys::Command gradescope = {"gradescope", "--steps",  "12.1",   "--extra",
                                   "mine",       "--hidden", "secret", "--no-nvcc"};
  shell.write("mine/solutions/" + file, nearly);
  expect_refusal(shell.course(gradescope), "the solution of step 12.1 does not get full marks");
  CHECK(!exists(shell.folder() / "autograder.zip"));
  shell.write("mine/solutions/" + file, right);
  CHECK(contains(output(gradescope), "full marks with it: 1 points"));

  for (const grading::Upload& each :
       grading::read_uploads(shell.folder() / "autograder.zip", [](auto&) { return true; })) {
    shell.write("source" / each.path, each.contents);
  }
  const sys::Outcome graded =
      sys::run({context().installation.helpers / "course-tools", "autograde",
                shell.folder() / "source/options", shell.workspace()},
               sys::seconds_from_now(900), {.capture_errors = false});
  const auto results = nlohmann::json::parse(graded.output);
  INFO(graded.output);
  CHECK(results["score"] == 0);
  CHECK(results["tests"][0]["status"] == "passed");
  CHECK(results["tests"][1]["visibility"] == "after_due_date");
  CHECK(contains(results["tests"][1]["output"], "a secret"));
}

}  // namespace course::test
