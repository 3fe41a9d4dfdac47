// The real launcher, around a project that builds in a moment.
#include "learner.hpp"

namespace course::test {
namespace {

constexpr const char* tiny_project = R"(cmake_minimum_required(VERSION 3.22)
project(Tiny LANGUAGES NONE)
set(FOUND "$ENV{FOUND}" CACHE STRING "Remembered, like the result of a search")
if(NOT FOUND)
  message(FATAL_ERROR "something is missing")
endif()
configure_file(program.sh bin/course @ONLY)
configure_file(common/cmake/packages.sh packages.sh COPYONLY)
add_custom_target(course)
)";

void make_tiny_checkout(const sys::Path& folder) {
  sys::write_file(folder / "CMakeLists.txt", tiny_project);
  sys::write_file(folder / "common/cmake/packages.sh", "");
  sys::write_file(folder / "program.sh", "#!/bin/sh\necho \"<$1> in @PROJECT_SOURCE_DIR@.\"\n");
  std::filesystem::permissions(folder / "program.sh", std::filesystem::perms::owner_all);
  for (const char* name : {"course", "CMakePresets.json", "common/cmake/build.sh"}) {
    std::filesystem::copy_file(context().installation.root / name, folder / name);
  }
}

sys::Outcome launch(const sys::Path& folder, const std::string& found = "ON") {
  return sys::run({"env", "-u", "COURSE_BUILD", "FOUND=" + found, folder / "course", "two words"});
}

}  // namespace

TEST_CASE("the launcher recovers from a failed configure, a move and a copy") {
  const sys::TemporaryFolder temporary;
  const sys::Path parent = std::filesystem::canonical(temporary.path());
  const auto runs_in = [&](const sys::Path& folder) {
    return contains(launch(folder).output, "<two words> in " + folder.string() + '.');
  };
  make_tiny_checkout(parent / "my course");

  const sys::Outcome failed = launch(parent / "my course", "OFF");
  CHECK(failed.exit_code == 2);
  CHECK(contains(failed.output, "something is missing"));
  CHECK(runs_in(parent / "my course"));
  CHECK_FALSE(contains(launch(parent / "my course").output, "Configuring"));

  std::filesystem::rename(parent / "my course", parent / "moved");
  CHECK(runs_in(parent / "moved"));
  std::filesystem::copy(parent / "moved", parent / "copy",
                        std::filesystem::copy_options::recursive);
  CHECK(runs_in(parent / "copy"));
}

TEST_CASE("after an update that needs more packages, the launcher installs them once") {
  const sys::TemporaryFolder folder;
  make_tiny_checkout(folder.path());
  REQUIRE(launch(folder.path()).succeeded());
  sys::write_file(folder / "common/cmake/packages.sh", "echo installing\n");
  CHECK(contains(launch(folder.path()).output, "installing"));
  CHECK_FALSE(contains(launch(folder.path()).output, "installing"));
}

}  // namespace course::test
