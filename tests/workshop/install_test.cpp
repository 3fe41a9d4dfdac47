#include <unistd.h>

#include "support/course.hpp"

namespace course::test {

TEST_CASE("an installed copy works after a move, for an ordinary user, in paths with spaces") {
  using std::filesystem::perms;
  const Installation& built = context().installation;
  built.build({"all"});
  const sys::TemporaryFolder parent;
  std::filesystem::permissions(parent.path(), perms::all);
  const sys::Outcome installed =
      sys::run({"cmake", "--install", built.build_tree, "--prefix", parent / "first place"});
  REQUIRE_MESSAGE(installed.succeeded(), installed.output);
  const sys::Path prefix = parent / "second place";
  std::filesystem::rename(parent / "first place", prefix);
  const std::string places = sys::read_file(prefix / "libexec/warp-by-warp/installation.json");
  CHECK_FALSE(contains(places, built.root));
  CHECK_FALSE(contains(places, built.build_tree));

  const sys::Path home = parent / "my home";
  const sys::Command become_user =
      geteuid() == 0 ? sys::Command{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
                     : sys::Command{};
  const auto as_user = [&](const sys::Command& command) {
    const sys::Outcome outcome =
        sys::run(sys::join({become_user,
                            {"env", "-C", parent.path(), "-u", "COURSE_WORKSPACE",
                             "HOME=" + home.string(), "TMPDIR=" + parent.path().string()},
                            command}));
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
    return outcome.output;
  };
  const std::string course = prefix / "bin/course";

  CHECK(contains(as_user({course, "run", "1"}), "max: 10"));
  CHECK(contains(as_user({prefix / "bin/01_block_max"}), "max: 10"));
  CHECK(contains(as_user({course}), "Next: 0.1"));
  const std::string file = "01_block_max/step1_one_thread.cu";
  as_user({"cp", prefix / "share/warp-by-warp/solutions" / file,
           home / "warp-by-warp/workspace" / file});
  CHECK(contains(as_user({course, "check", "1.1", "--backend", "emulator"}), "yours  solution"));

  if (sys::run({"mdbook", "--version"}).succeeded()) {
    as_user({course, "book"});
    CHECK(std::filesystem::exists(home / "warp-by-warp/book/index.html"));
  }

  as_user({course, "init", "from package"});
  REQUIRE(sys::run({built.programs / "course", "init", parent / "from checkout"}).succeeded());
  as_user({"diff", "-rq", "from package", "from checkout"});
}

}  // namespace course::test
