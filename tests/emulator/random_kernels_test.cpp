#include "emulator/random_kernels.hpp"

#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("random kernels compute on the emulator what they computed on a GPU") {
  const ProgramRun run = run_random_program(4127, 250, Compiler::configured);
  CHECK(run.out == sys::read_file(emulator_test_file("generated/seed_4127.expected")));
  CHECK(run.report.findings.empty());
}

}  // namespace course::test
