#include "course/blank.hpp"

#include "learner.hpp"

namespace course::test {

TEST_CASE("reset --blank leaves the signature, keeps the work, and counts as not started") {
  const Shell shell;
  const std::string file = shell.write("workspace/" + first_file, first_solution());
  CHECK(contains(shell.course({"reset", "1.1", "--blank"}).out, first_file + ".saved1"));
  CHECK(sys::read_file(file + ".saved1") == first_solution());
  const std::string blank = sys::read_file(file);
  CHECK(contains(blank, "#include \"steps.hpp\"\n\nvoid max_one_thread(const float* values"));
  CHECK_FALSE(contains(blank, "__global__"));
  CHECK(contains(shell.course({"check", "1.1"}).out, "not-started"));

  CHECK(contains(shell.course({"reset", "1.1", "--blank"}).out, "blank already"));
  CHECK_FALSE(std::filesystem::exists(file + ".saved2"));
  shell.course({"reset", "1.1"});
  CHECK(sys::read_file(file) == first_skeleton());
}

TEST_CASE("the blank of every step compiles") {
  const Shell shell;
  for (const ChapterInfo& chapter : context().catalog.chapters()) {
    std::string blanks;
    for (const Step& step : chapter.steps) {
      const std::string blank = blank_of({&chapter, &step});
      CHECK_MESSAGE(contains(blank, "{\n}"), step.id);
      blanks += blank;
    }
    const emu::Built built = emu::compile(
        context().installation.toolchain, shell.write("blanks.cu", blanks),
        {"-I", context().installation.root / "common", "-I", chapter.folder}, shell.folder() / "o");
    CHECK_MESSAGE(built.ok(), built.diagnostics);
  }
}

}  // namespace course::test
