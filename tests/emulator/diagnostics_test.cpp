#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("a compile error speaks of the program, and not of the emulator's insides") {
  if (context().installation.toolchain.is_clang) return;  // the words are g++'s
  const emu::Built built = build_text(R"(__global__ void fill(float* out, size_t count) {
  out[0] = min(1U, count);
}
void launch(float* out, size_t count) {
  cudaMalloc(out, count);
  fill<<<1, 1>>>(count, out);
})");
  INFO(built.diagnostics);
  CHECK(built.status == emu::Built::Status::failed);
  CHECK(contains(built.diagnostics, "    2 |   out[0] = min(1U, count);\n      |  "));
  CHECK(contains(built.diagnostics, "from 'float*' to 'void**'"));
  CHECK(contains(built.diagnostics, "the arguments of this launch do not fit"));
  for (const char* inside : {"emu::", "emu_device", "emulator/include", "included from"}) {
    CHECK_FALSE(contains(built.diagnostics, inside));
  }
  CHECK(std::ranges::count(built.diagnostics, '\n') <= 25);
}

TEST_CASE("an error inside a header is kept, with the program's line that led to it") {
  const emu::Built built = build_text("__global__ void k() {\n  __shared__ char tile[50000];\n}");
  INFO(built.diagnostics);
  CHECK(contains(built.diagnostics, "at most 48 KiB of static shared memory"));
  CHECK(contains(built.diagnostics, "program.cu:2:"));
}

TEST_CASE("a shared variable has no initialiser, and a constant size") {
  const emu::Built built = build_text(R"(__global__ void k() {
  __shared__ float cleared[32] = {};
  __shared__ float sized[blockDim.x];
})");
  INFO(built.diagnostics);
  CHECK(built.status == emu::Built::Status::failed);
  CHECK(contains(built.diagnostics, "a __shared__ variable cannot have an initialiser"));
  CHECK(contains(built.diagnostics, "a __shared__ array needs a constant size"));
  CHECK(contains(build_text("__global__ void k() { __shared__ float window[]; }").diagnostics,
                 "a __shared__ array needs a constant size"));
}

TEST_CASE("a value that is thrown away is a warning") {
  const emu::Built built = build_text("int main() {\n  dim3 threads = (32, 8);\n}");
  CHECK(built.ok());
  CHECK(contains(built.diagnostics, "program.cu:2:"));
}

}  // namespace course::test
