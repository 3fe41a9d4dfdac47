#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("clang gives the same findings and counts as g++") {
  if (!has_second_compiler()) {
    MESSAGE("there is no second compiler to compare with");
    return;
  }
  check_cases(Compiler::clang);
  check_counts(Compiler::clang);
}

}  // namespace course::test
