#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("valid CUDA that the emulator lacks is refused by name") {
  const std::pair<std::string, std::string> features[] = {
      {"cufftHandle", "#include <cufft.h>\ncufftHandle plan;"},
      {"cublasStrsm", "#include <cublas_v2.h>\nvoid f() { cublasStrsm(); }"},
      {"program.cu:2: error: the emulator does not support the PTX instruction "
       "wgmma.fence.sync.aligned",
       "__device__ void f() {\nasm volatile(\"wgmma.fence.sync.aligned;\"); }"},
      {"the PTX instruction add.cc.u32",
       R"(__device__ void f(int x) { asm("add.cc.u32 %0, %0, 1;" : "+r"(x)); })"},
      {"the PTX register %clusterid.x",
       R"(__device__ void f(int x) { asm("mov.u32 %0, %clusterid.x;" : "=r"(x)); })"},
      {"cudaGraphDebugDotPrint", "void f(cudaGraph_t graph) { cudaGraphDebugDotPrint(graph); }"},
      {"reduce_store_async",
       "#include <cooperative_groups/reduce.h>\n__device__ void f() { "
       "cooperative_groups::reduce_store_async(1); }"},
      {"launches from device code",
       "__global__ void a() {}\n__global__ void b() { a<<<1, 1>>>(); }"},
      {"templates of device variables", "template <class T> __device__ T total;"},
      {"clusters", "__global__ void __cluster_dims__(2, 1, 1) k() {}"},
      {"this_cluster",
       "#include <cooperative_groups.h>\n__global__ void k() { cooperative_groups::this_cluster(); "
       "}"}};
  for (const auto& feature : features) {
    const emu::Built built = build_text(feature.second + "\nint main() {}\n");
    INFO(feature.first, ": ", built.diagnostics);
    CHECK(built.status == emu::Built::Status::unsupported);
    CHECK(contains(built.diagnostics, "the emulator does not support"));
    CHECK(contains(built.diagnostics, feature.first));
  }
}

TEST_CASE("a header that the emulator lacks may be included, if nothing of it is used") {
  const emu::Built built = build_text(
      "#include <cufft.h>\n#include <cudnn.h>\n#include <cuda/semaphore>\nint main() {}");
  CHECK_MESSAGE(built.ok(), built.diagnostics);
}

TEST_CASE("a misspelt name stays a compile error, at its line") {
  const emu::Built built = build_text(
      "__global__ void k() {\n  __syncthread();\n}\nint main() { cudaDeviceSynchronise(); }");
  CHECK(built.status == emu::Built::Status::failed);
  CHECK(contains(built.diagnostics, "program.cu:2:"));
}

TEST_CASE("what C++17 allowed and C++20 deprecates or forbids still builds") {
  const emu::Built built = build_text(R"(#include <functional>
struct Twice : std::unary_function<int, int> {};
__device__ float lerp(float a, float b, float t) { return a + t * (b - a); }
__global__ void k(volatile int* out) { register int x = lerp(1.f, 2.f, 1.f); *out += x; }
int main(int count, char**) { dim3 grid{count + 0.0}; })");
  CHECK_MESSAGE(built.ok(), built.diagnostics);
}

TEST_CASE("what shows only at run time ends the program by name") {
  const Shell shell;
  const std::string source = shell.write(
      "program.cu",
      "__global__ void k() { void* p; cudaMalloc(&p, 4); }\nint main() { k<<<1, 1>>>(); }");
  const ProgramRun run = Program({source}).run();
  CHECK(run.status == 2);
  CHECK(contains(run.report.unsupported, "from device code"));
}

}  // namespace course::test
