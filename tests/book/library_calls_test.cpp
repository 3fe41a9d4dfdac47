// The pages' calls of CUB, which may be newer than the emulator's.
#include "book/pages.hpp"
#include "support/tools.hpp"

namespace course::test {

TEST_CASE("fragments that call the library compile in their setting") {
  require_nvcc();
  const Installation& installation = context().installation;
  const sys::TemporaryFolder folder;
  const sys::Path file = root / "tests/book/quoted/library_calls.cu";
  const emu::Built built = emu::run_tool(
      installation.toolchain, sys::join({installation.nvcc, {"-ptx", file, "-o", folder / "ptx"}}));
  CHECK_MESSAGE(built.ok(), built.diagnostics);
}

}  // namespace course::test
