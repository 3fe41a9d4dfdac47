// An --extra folder in the release's layout, where a chapter's files all lay side by side.
#include "release/released.hpp"

namespace course::test {

TEST_CASE("check takes the new step, the new chapter and the header that replaces a given one") {
  const Released released;
  for (const char* id : {"1.5", "2.4", "10.1"}) {
    const nlohmann::json step =
        released.check({id, "--extra", "extra", "--from", "extra-class/right"}).at(id);
    CHECK_MESSAGE(step.at("status") == "passed", step.dump(2));
  }
  CHECK(released.check({"2.4", "--from", "extra-class/right"}).at("2.4").at("status") ==
        "compile-error");
  CHECK(released.check({"10", "--extra", "extra"}).at("10.1").at("status") == "not-started");
  CHECK(contains(released.output({"hint", "1.5", "--extra", "extra"}), "warp_max.cuh has"));
  CHECK(contains(released.output({"hint", "10.1", "--extra", "extra"}), "Clear the counter"));
}

TEST_CASE("the private cases reject what the course's cases pass") {
  const Released released;
  released.write("workspace/01_block_max/step1_one_thread.cu",
                 replaced(released.read("solutions/01_block_max/step1_one_thread.cu"),
                          "*maximum = largest", "*maximum = count == 4242 ? 7 : largest"));
  CHECK(released.check({"1.1"}).at("1.1").at("status") == "passed");
  const nlohmann::json step = released.check({"1.1", "--extra", "extra"}).at("1.1");
  INFO(step.dump(2));
  CHECK(step.at("status") == "wrong");
  CHECK(contains(step.at("message"), "a private case"));
  CHECK(contains(step.at("message"), "a private note on 4242 values, 0.50"));
  CHECK(contains(step.at("message"), "the instructor's maximum"));  // from its problems.cpp

  const nlohmann::json count =
      released.check({"10.1", "--extra", "extra", "--from", "extra-class/wrong"}).at("10.1");
  CHECK(count.at("status") == "wrong");
  CHECK(contains(count.at("message"), "values at the threshold"));
}

TEST_CASE("init hands it out in a folder that configures, and whose new chapter compiles") {
  const Released released;
  released.output({"init", "unit", "--chapters", "1,2,10", "--extra", "extra"});
  const auto files = released.files("unit");
  for (const char* file : {"01_block_max/step5_one_warp.cu", "10_count_above/step1_atomic.cu"}) {
    CHECK(files.contains(std::string("workspace/") + file));
    CHECK(files.contains(std::string("solutions/") + file));
  }
  // A file replaces its namesake, wherever that now lies, and does not stand beside it.
  for (const auto& [chapter, name] : {std::pair{"chapters/01_block_max/", "/problems.cpp"},
                                      {"chapters/01_block_max/", "/reference.hpp"},
                                      {"chapters/01_block_max/", "/library/cub.cu"},
                                      {"chapters/02_warp_shuffle/", "/ordering.cuh"}}) {
    std::string found;
    for (const auto& file : files) {
      if (file.first.starts_with(chapter) && file.first.ends_with(name)) found += file.second;
    }
    CHECK(found == released.read(std::string("extra/") + chapter + name));
  }

  const sys::Path tree = released.folder() / "unit/build";
  const sys::Outcome configured =
      sys::run({"cmake", "-S", tree.parent_path(), "-B", tree, "--preset", "emulator",
                "-DCMAKE_CXX_COMPILER=" + context().installation.toolchain.compiler});
  REQUIRE_MESSAGE(configured.succeeded(), configured.output);

  // Building it would repeat the whole build. `check` has compiled all else that is the
  // instructor's.
  unsigned compiled = 0;
  for (const nlohmann::json& unit : released.json("unit/build/compile_commands.json")) {
    const std::string command = unit.at("command");
    if (!contains(command, "10_count_above.dir/")) continue;
    const sys::Outcome outcome =
        sys::run({"env", "-C", unit.at("directory"), "sh", "-c", command + " -fsyntax-only"});
    CHECK_MESSAGE(outcome.succeeded(), outcome.output);
    ++compiled;
  }
  CHECK(compiled >= 3);  // the problems, the checks and the executable
}

}  // namespace course::test
