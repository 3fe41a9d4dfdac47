#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("every right program is right in the fast mode too") {
  check_samples(Compiler::fast);
  check_cases(Compiler::fast);
  check_examples(Compiler::fast);
}

TEST_CASE("warps and groups work together in the fast mode as on a GPU") {
  const Program program({emulator_test_file("conformance/cooperation.cu")}, Compiler::fast);
  CHECK(program.run().out ==
        sys::read_file(emulator_test_file("conformance/cooperation.expected")));
}

}  // namespace course::test
