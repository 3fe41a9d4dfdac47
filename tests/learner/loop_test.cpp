#include <regex>

#include "course/lesson.hpp"
#include "learner.hpp"

namespace course::test {

TEST_CASE("progress follows the file and its checks") {
  const Shell shell;
  const Ran fresh = shell.course({});
  CHECK(fresh.status == 0);
  CHECK(contains(fresh.out, "edit  workspace/00_first_kernels/step1_"));

  shell.write("workspace/" + first_file, first_solution());
  CHECK(contains(shell.course({}).out, "1.1 one thread and a loop: edited, not yet checked"));

  const Ran check = shell.course({"check", "1.1", "--no-nvcc", "--backend", "emulator"});
  REQUIRE(check.status == 0);
  CHECK(std::regex_search(check.out, std::regex("yours +solution\n +launches +1 +1\n")));
  CHECK_FALSE(contains(check.out + check.err, "\33"));
  CHECK(contains(shell.course({}).out, "[#.......] 1/8"));
  CHECK(contains(shell.course({}).out, "Next: 1.2"));

  shell.write("workspace/" + first_file, first_solution() + "oops");
  CHECK(contains(shell.course({}).out, "Next: 1.1"));
  CHECK(shell.course({"check", "1.1"}).status == 1);
  CHECK(contains(shell.course({}).out, "loop: compile-error"));
}

TEST_CASE("a learner who begins at a later chapter is not sent back") {
  const Shell shell;
  shell.write("workspace/05_histogram_compaction/step2_private_copies.cu", "int begun;");
  CHECK(contains(shell.course({}).out, "Next: 5.2"));
  CHECK(shell.course({"hint"}).out.starts_with("5.2"));
}

TEST_CASE("the step that was reset is the current one, until another is edited") {
  const Shell shell;
  const std::string file = "workspace/05_histogram_compaction/step2_private_copies.cu";
  shell.write("workspace/" + first_file, "int begun;");
  shell.write(file, "int begun;");
  shell.course({"reset", "5.2"});
  CHECK(shell.course({"hint"}).out.starts_with("5.2 "));
  CHECK(contains(shell.course({}).out, "Next: 5.2 "));

  shell.course({"reset", "3.4", "--blank"});
  CHECK(shell.course({"hint"}).out.starts_with("3.4 "));
  shell.course({"reset", "5.2"});  // which is the skeleton already
  CHECK(shell.course({"hint"}).out.starts_with("5.2 "));
  shell.course({"reset", "3"});
  CHECK(shell.course({"hint"}).out.starts_with("3.1 "));

  shell.write("workspace/" + first_file, "int continued;");
  CHECK(shell.course({"hint"}).out.starts_with("1.1 "));
}

TEST_CASE("hint reveals one more each time, in the lesson's words") {
  const std::vector<Hint> hints =
      hints_in(sys::read_file(context().catalog.chapter("1").folder / "README.md"));
  const Shell shell;
  for (size_t times = 1; times <= 4; ++times) {
    const std::string out = shell.course({"hint", "1.1"}).out;
    for (size_t index = 0; index < 4; ++index) {
      CHECK(contains(out, hints.at(index).words) == (index < times && index < 3));
    }
    CHECK(contains(out, "no more hints") == (times >= 3));
  }
}

TEST_CASE("every step has hints") {
  for (const ChosenStep& each : context().catalog.choose("")) {
    const std::vector<Hint> hints = hints_in(sys::read_file(each.chapter->folder / "README.md"));
    CHECK_MESSAGE(std::ranges::count(hints, each.step->id, &Hint::step) >= 2, each.step->id);
  }
}

TEST_CASE("a lesson saved on Windows gives the same hints, and other folded text is no hint") {
  const std::vector<Hint> hints = hints_in(
      "## Step 1.10: x\r\n<details>\r\n<summary>Hint 1</summary>\r\n\r\na\r\nb\r\n</details>\r\n"
      "<details><summary>Answer</summary>c</details>\r\n"
      "## Traps\r\n<details><summary>Hint 1</summary>d</details>\r\n");
  REQUIRE(hints.size() == 1);
  CHECK(hints[0].step == "1.10");
  CHECK(hints[0].words == "a\nb");
}

TEST_CASE("reset keeps every version, even one that only adds a comment") {
  const Shell shell;
  const std::string file = shell.write("workspace/" + first_file, "first try");
  CHECK(shell.course({"reset"}).status == 2);
  CHECK(sys::read_file(file) == "first try");

  CHECK(contains(shell.course({"reset", "1.1"}).out, first_file + ".saved1"));
  shell.write("workspace/" + first_file, first_skeleton() + "// a note\n");
  shell.course({"reset", "1"});
  shell.course({"reset", "1.1"});
  CHECK(sys::read_file(file) == first_skeleton());
  CHECK(sys::read_file(file + ".saved1") == "first try");
  CHECK(sys::read_file(file + ".saved2") == first_skeleton() + "// a note\n");
  CHECK_FALSE(std::filesystem::exists(file + ".saved3"));
}

TEST_CASE("a slip of the hand gets a suggestion") {
  const Shell shell;
  CHECK(contains(shell.course({"hint", "1.5"}).err, "Did you mean 1.4?"));
  CHECK(contains(shell.course({"watch", "2,3"}).err, "Did you mean 2.3?"));
  CHECK(contains(shell.course({"reset", "step2_tre"}).err, "Did you mean step2_tree?"));
  CHECK(contains(shell.course({"wach"}).err, "Did you mean watch?"));
  CHECK(contains(shell.course({"1.2"}).err, "Did you mean check 1.2?"));
}

TEST_CASE("the learner's own editor settings are left alone") {
  const Shell shell;
  const std::string file = shell.write("workspace/.clangd", "# mine\n");
  shell.course({"check", "1.1"});
  CHECK(sys::read_file(file) == "# mine\n");
}

}  // namespace course::test
