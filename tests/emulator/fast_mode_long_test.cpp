#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("every right program is right in the fast mode too") {
  check_samples(Compiler::fast);
  check_cases(Compiler::fast);
  check_examples(Compiler::fast);
}

TEST_CASE("warps and groups work together in the fast mode as on a GPU") {
  const Program program({emulator_test_file("conformance/cooperation.cu")}, Compiler::fast);
  CHECK(program.run().out ==
        sys::read_file(emulator_test_file("conformance/cooperation.expected")));
}

TEST_CASE("the optimiser does not merge operations that differ only in their rounding") {
  const sys::TemporaryFolder folder;
  sys::write_file(folder / "program.cu", R"(
__managed__ float gap = 0;
__global__ void add(float x, float y) { gap = __fadd_ru(x, y) - __fadd_rd(x, y); }
int main() {
  add<<<1, 1>>>(1, 1e-10f);
  cudaDeviceSynchronize();
  printf("%a", gap);
})");
  CHECK(Program({folder / "program.cu"}, Compiler::fast).run().out == "0x1p-23");
}

}  // namespace course::test
