#include "base/parallel.hpp"
#include "emulator/random_kernels.hpp"

namespace course::test {

TEST_CASE("the recorded results of random kernels are this GPU's") {
  require_gpu();
  CHECK(run_random_program(4127, 250, Compiler::nvcc).out ==
        sys::read_file(emulator_test_file("generated/seed_4127.expected")));
}

TEST_CASE("4,000 fresh random kernels compute the same on the emulator and on this GPU") {
  require_gpu();
  constexpr size_t programs = 16;
  sys::in_parallel(programs, 0, [](size_t index) {
    const uint64_t program_seed = seed() + index;
    INFO("random_program(", program_seed, ", 250)");
    const ProgramRun emulated = run_random_program(program_seed, 250, Compiler::configured);
    CHECK(emulated.report.findings.empty());
    CHECK(emulated.out == run_random_program(program_seed, 250, Compiler::nvcc).out);
  });
}

}  // namespace course::test
