#include "emulator/emulated.hpp"
#include "support/tools.hpp"

namespace course::test {

TEST_CASE("half and bfloat16 give the bits that NVIDIA's headers give on the host") {
  require_nvcc();
  const sys::Path source = emulator_test_file("programs/narrow_on_host.cu");
  CHECK(Program({source}).run().out == Program({source}, Compiler::nvcc).run().out);
}

}  // namespace course::test
