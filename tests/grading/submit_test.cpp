#include "commands/grade/archive.hpp"
#include "support/course.hpp"

namespace course::test {

TEST_CASE("submit packs the begun steps and their headers, and says what does not pass") {
  const Shell shell;
  const sys::Command submit = {"submit",    "--steps",   "1.1,1.2",
                               "--no-nvcc", "--backend", "emulator"};
  CHECK(shell.course(submit).status == 1);
  CHECK(!exists(shell.folder() / "submission.zip"));
  expect_refusal(shell.course(sys::join({submit, {"--output", "step1.cu"}})), "must end in .zip");

  const std::string file = "workspace/01_block_max/step1_one_thread.cu";
  shell.write(file, "#include \"../mine.cuh\"\n");
  shell.write("workspace/mine.cuh",
              sys::read_file(context().solutions() / "01_block_max/step1_one_thread.cu"));
  shell.write("workspace/01_block_max/notes.txt", "");
  const Ran ran = shell.course(submit);
  INFO(ran.out, ran.err);
  CHECK(ran.status == 1);
  CHECK(contains(ran.out, "1.2 a tree per block: not-started"));
  CHECK(contains(ran.out, "1 of 2 steps passed"));
  std::string packed;
  for (const grading::Upload& each :
       grading::read_uploads(shell.folder() / "submission.zip", [](auto&) { return false; })) {
    packed += each.path.string() + ' ';
  }
  CHECK(packed == file + " workspace/mine.cuh ");
}

}  // namespace course::test
