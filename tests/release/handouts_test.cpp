// The archive holds solutions, so it must not reach a student.
#include "commands/grade/archive.hpp"
#include "release/released.hpp"

namespace course::test {

static bool is_of_release(const std::string& path) {
  return contains(path, "tests/release") || contains(path, "v0.1.0");
}

TEST_CASE("init leaves the archive out") {
  const Released released;
  released.output({"init", "unit"});
  const auto files = released.files("unit");
  CHECK(files.contains("tests/01_block_max/checks.cpp"));
  for (const auto& file : files) CHECK_FALSE_MESSAGE(is_of_release(file.first), file.first);
}

TEST_CASE("gradescope leaves the archive out") {
  const Shell shell;
  const std::string one_of_each_chapter = "1.1,2.1,3.4,4.1,5.1,6.3,7.2,8.2,9.1";
  REQUIRE(shell.course({"gradescope", "--steps", one_of_each_chapter}).status == 0);
  const auto files =
      grading::read_uploads(shell.folder() / "autograder.zip", [](auto&) { return false; });
  CHECK_FALSE(files.empty());
  for (const grading::Upload& file : files) {
    CHECK_FALSE_MESSAGE(is_of_release(file.path), file.path.string());
  }
}

TEST_CASE("cmake --install leaves the archive out") {
  const Shell shell;
  const sys::Outcome installed = sys::run({"cmake", "--install", context().installation.build_tree,
                                           "--prefix", shell.folder() / "prefix"});
  REQUIRE_MESSAGE(installed.succeeded(), installed.output);
  CHECK(exists(shell.folder() / "prefix/share/warp-by-warp/tests/01_block_max"));
  for (const sys::Path& file :
       std::filesystem::recursive_directory_iterator(shell.folder() / "prefix")) {
    CHECK_FALSE_MESSAGE(is_of_release(file), file.string());
  }
}

}  // namespace course::test
