#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("clang gives the same findings and counts as g++") {
  if (!has_second_compiler()) skip_test("there is no clang++ to compare with");
  check_cases(Compiler::clang);
  check_counts(Compiler::clang);
}

}  // namespace course::test
