#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("each case gives the findings that are marked in it, and no others") {
  check_cases(Compiler::configured);
}

}  // namespace course::test
