#include "support/tools.hpp"

namespace course::test {

TEST_CASE("a terminal gets progress and colour, unless NO_COLOR is set") {
  require_program("script");
  const Shell shell;
  const auto on_terminal = [&](const std::string& no_colour) {
    return sys::run(
               {"script", "-qec", R"("$PROGRAM" check 1.1)", "/dev/null"},
               sys::seconds_from_now(900),
               {.environment = {"TERM=xterm", "SHELL=/bin/sh", "NO_COLOR=" + no_colour,
                                "PROGRAM=" + (context().installation.programs / "course").string(),
                                "COURSE_WORKSPACE=" + shell.workspace().string()}})
        .output;
  };
  const std::string coloured = on_terminal("");
  CHECK(contains(coloured, "checking 1.1 ..."));
  CHECK(contains(coloured, "\33[2mnot-started"));
  CHECK(contains(on_terminal("1"), ": not-started"));
}

}  // namespace course::test
