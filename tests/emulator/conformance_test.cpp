#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("programs print on the emulator what they print on a GPU") {
  check_conformance(Compiler::configured);
}

}  // namespace course::test
