#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("the cases of Thrust and CUB give their findings with NVIDIA's kernels") {
  require_cub();
  check_cases(Compiler::configured, "thrust");
  check_cases(Compiler::configured, "cub");
}

TEST_CASE("a library's launch has its counts, at the user's line") {
  require_cub();
  const Shell shell;
  const ProgramRun run =
      Program({shell.write("program.cu", R"(#include <cub/device/device_reduce.cuh>
int main() {
  int* values;
  cudaMalloc(&values, 1 << 16);
  cudaMemset(values, 0, 1 << 16);
  size_t bytes = 1024;
  cub::DeviceReduce::Sum(values + 2048, bytes, values, values + 4096, 1024);
})")})
          .run();
  REQUIRE(run.report.launches.size() == 1);
  CHECK(run.report.launches[0].counts[emu::Count::load_sectors] == 128);
  REQUIRE(run.report.library_calls.size() == 1);
  CHECK(run.report.library_calls[0].line == 7);
}

}  // namespace course::test
