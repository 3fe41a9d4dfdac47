#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("clang gives the same findings and counts as g++") {
  constexpr int skipped = 77;
  if (!has_second_compiler()) std::exit(skipped);
  check_cases(Compiler::clang);
  check_counts(Compiler::clang);
}

TEST_CASE("clang gives the same results on the samples and the conformance programs" *
          doctest::skip()) {
  check_samples(Compiler::clang);
  check_conformance(Compiler::clang);
}

}  // namespace course::test
