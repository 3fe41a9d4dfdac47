// What `grade` and `gradescope` do without running a student's file, and so without a sandbox.
#include "commands/grade/archive.hpp"
#include "support/course.hpp"

using namespace course;
using test::contains;

TEST_CASE("bad requests are refused before anything is written") {
  const test::Shell shell;
  shell.write("class/ann/step3_sequential.cu", "// never compiled\n");
  shell.write("thesis/draft.txt", "");
  shell.write("points.json", R"({"1.3": -1})");
  const auto complaint = [&](const sys::Command& more) {
    const test::Ran ran = shell.course(sys::join({{"grade", "class"}, more}));
    CHECK(ran.status == 2);
    return ran.err;
  };
  CHECK(contains(complaint({"--out", "thesis"}), "other than grades"));
  CHECK(contains(complaint({"--out", "."}), "apart from"));
  CHECK(contains(complaint({"--out", "new", "--points", "points.json"}), "not -1"));
  CHECK(contains(complaint({"--out", "new", "--shard", "1/2"}), "needs --seed"));
  CHECK(contains(complaint({"--out", "new", "--roster", "points.json"}), "JSON"));
  CHECK(contains(complaint({"--out", "new", "--assignment", "x"}), "--roster"));
  shell.write("own.csv", "student,score\nanne,1\n");
  CHECK(contains(complaint({"--out", "new", "--overrides", "own.csv"}), "Did you mean \"ann\"?"));
  CHECK(!exists(shell.folder() / "new"));
}

TEST_CASE("Gradescope's zip has its scripts at the root, and no solution or lesson") {
  const test::Shell shell;
  REQUIRE(shell.course({"gradescope", "--steps", "1.1", "--no-nvcc"}).status == 0);
  std::string names;
  for (const grading::Upload& file :
       grading::read_uploads(shell.folder() / "autograder.zip", [](auto&) { return false; })) {
    names += ' ' + file.path.string();
  }
  CHECK(contains(names, " run_autograder setup.sh"));
  CHECK(contains(names, " course/tests/01_block_max/checks.cpp"));
  CHECK(!contains(names, "solutions/"));
  CHECK(!contains(names, "honest/"));
  CHECK(!contains(names, "README"));
}
