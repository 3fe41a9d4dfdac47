#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("each sample gives the findings that are marked in it, and no others") {
  check_samples(Compiler::configured);
}

}  // namespace course::test
