#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("Thrust's cases give their findings with the plain system") {
  check_cases(Compiler::plain_thrust, "thrust");
  check_cases(Compiler::fast, "thrust");
}

TEST_CASE("the cases of Thrust and CUB give their findings with NVIDIA's kernels") {
  require_cub();
  check_cases(Compiler::configured, "thrust");
  check_cases(Compiler::configured, "cub");
}

TEST_CASE("a functor that only the host can call is a compile error at its line") {
  const std::string head = "#include <thrust/execution_policy.h>\n#include <thrust/for_each.h>\n";
  for (const Compiler compiler : {Compiler::plain_thrust, Compiler::configured}) {
    const emu::Built built =
        build_text(head + R"(struct Clear { void operator()(int& x) const { x = 0; } };
struct Keep { void operator()(int&) const {} };
int main() {
  int* p = nullptr;
  thrust::for_each(thrust::device, p, p, Clear());
  thrust::for_each(thrust::device, p, p, [](int& x) { x = 1; });
  thrust::for_each(thrust::host, p, p, Keep());
  thrust::for_each(thrust::device, p, p, [] __device__(int& x) { x = 2; });
})",
                   compiler);
    INFO(built.diagnostics);
    CHECK(built.status == emu::Built::Status::failed);
    for (const int line : {3, 4, 8, 10}) {
      CHECK(contains(built.diagnostics, "program.cu:" + std::to_string(line) + ':') ==
            (line == 3 || line == 8));
    }
  }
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
