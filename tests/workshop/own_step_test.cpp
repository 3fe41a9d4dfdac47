#include <regex>

#include "support/course.hpp"

namespace course::test {

// Each listing there follows a line that names its file.
TEST_CASE("adding a step as docs/teaching.md shows") {
  const std::string page = sys::read_file(context().installation.root / "docs/teaching.md");
  const std::regex listing(R"(`(my-steps/[^`]+)`[^`]*\n```\w+\n([^`]*)```)");
  const Shell shell;
  for (std::sregex_iterator match(page.begin(), page.end(), listing), end; match != end; ++match) {
    shell.write(match->str(1), match->str(2));
  }
  const auto status = [&](const std::string& whose) {
    const Ran ran =
        shell.course({"check", "1.5", whose, "--extra", "my-steps", "--json", "--no-nvcc"});
    REQUIRE_MESSAGE(ran.status < 2, ran.err);
    return ran.json()["steps"][0]["status"];
  };
  CHECK(status("--solutions") == "passed");
  CHECK(status("--mine") == "not-started");

  const std::string file = "01_block_max/step5_atomic.cu";
  const std::string solution = sys::read_file(shell.folder() / "my-steps/solutions" / file);
  shell.write("workspace/" + file, replaced(solution, "value > __int", "value < __int"));
  CHECK(status("--mine") == "wrong");

  REQUIRE(
      shell.course({"init", "class", "--chapters", "1", "--no-solutions", "--extra", "my-steps"})
          .status == 0);
  const sys::Path folder = shell.folder() / "class";
  CHECK(contains(sys::read_file(folder / "workspace" / file), "TODO"));
  const std::string declarations = sys::read_file(folder / "chapters/01_block_max/steps.hpp");
  CHECK(contains(declarations, "max_atomic"));
  CHECK(contains(declarations, "max_tree"));
  CHECK_FALSE(std::filesystem::exists(folder / "solutions"));
}

}  // namespace course::test
