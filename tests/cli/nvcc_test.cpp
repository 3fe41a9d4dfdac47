#include "support/tools.hpp"

namespace course::test {

TEST_CASE("what only nvcc rejects is a compile error") {
  require_nvcc();
  const Shell shell;
  const std::string file = "01_block_max/step1_one_thread.cu";
  shell.write("workspace/" + file, sys::read_file(context().solutions() / file) +
                                       "float on_host;\n"
                                       "__global__ void reads_host(float* x) { *x = on_host; }");
  const Ran ran = shell.course({"check", "1.1", "--backend", "emulator"});
  INFO(ran.out, ran.err);
  CHECK(ran.status == 1);
  CHECK(contains(ran.out, "compile-error"));
  CHECK(contains(ran.out, "nvcc does not"));
}

}  // namespace course::test
