#include "grading/three_judges.hpp"
#include "support/tools.hpp"

namespace course::test {

static grading::Sources kernel_that_calls_the_host() {
  require_nvcc();
  require_sandbox();
  const std::string file = "01_block_max/step1_one_thread.cu";
  return {{file, sys::read_file(context().solutions() / file) +
                     "int on_host = 1;\n"
                     "__global__ void reads_host(int* x) { *x = on_host; }\n"}};
}

TEST_CASE("all three judges ask nvcc, unless told not to") {
  expect_one_verdict("1.1", kernel_that_calls_the_host(), "compile-error", "nvcc does not");
  expect_one_verdict("1.1", kernel_that_calls_the_host(), "passed", "", {"--no-nvcc"});
}

TEST_CASE("nvcc accepts a file that needs what its first, quick attempt leaves out") {
  const Shell shell;
  for (const auto& [place, contents] : kernel_that_calls_the_host()) {
    shell.write(
        "workspace" / place,
        replaced(contents, "*x = on_host; }",
                 "*x = 1; }\nvoid one() { auto f = [] __device__() { return 1; }; (void)f; }"));
  }
  const Ran ran = shell.course({"check", "1.1", "--backend", "emulator", "--no-compare"});
  CHECK_MESSAGE(ran.status == 0, ran.out);
}

TEST_CASE("a verdict that was reached without nvcc is not recalled with it") {
  const Shell shell;
  for (const auto& [place, contents] : kernel_that_calls_the_host())
    shell.write("class/ann" / place, contents);
  const auto scores = [&](const sys::Command& more) {
    const Ran ran = shell.course(sys::join(
        {{"grade", "class", "--out", "out", "--steps", "1.1", "--backend", "emulator"}, more}));
    REQUIRE_MESSAGE(ran.status == 0, ran.err);
    return sys::read_file(shell.folder() / "out/grades.csv");
  };
  CHECK(contains(scores({"--no-nvcc"}), "\"ann\",1,"));
  CHECK(contains(scores({}), "\"ann\",0,"));
}

}  // namespace course::test
