#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("each call across execution spaces is a compile error at its line") {
  if (context().installation.toolchain.is_clang) return;  // it needs g++'s call graph
  const std::string source = R"(#include <cstdlib>
#include <vector>
float square(float x) { return x * x; }
__host__ float on_host(float x) { return x; }
__device__ float on_device(float x) { return x; }
__device__ int pick(int x) { return x; }
double pick(double x) { return x; }
struct Point {
  Point(float value) : x(value) {}
  float length() const { return x; }
  float operator()(float y) const { return x + y; }
  float x;
};
template <typename T> T twice(T x) { return 2 * x; }
template <typename F> __global__ void apply(F function, float* out) {
  *out = function(1);  // wrong
}
__device__ float helper(float x) {
  return on_host(x);  // wrong
}
__global__ void kernel(float* out, Point point, std::vector<float>* list) {
  out[0] = square(1);  // wrong
  out[1] = point.length();  // wrong
  out[2] = twice(out[0]);  // wrong
  out[3] = rand();  // wrong
  out[4] = pick(1) + helper(1);
  out[5] = pick(1.0);  // wrong
  out[6] = Point(1).x;  // wrong
  list->push_back(1);  // wrong
  cudaDeviceSynchronize();  // wrong
  const auto inner = [](float x) {
    return square(x);  // wrong
  };
  out[7] = inner(1);
}
int main() {
  apply<<<1, 1>>>(Point(1), nullptr);
  __syncthreads();  // wrong
  return on_device(0);  // wrong
}
)";
  const emu::Built built = build_text(source);
  INFO(built.diagnostics);
  CHECK(built.status == emu::Built::Status::failed);
  std::istringstream lines(source);
  unsigned number = 0;
  for (std::string line; std::getline(lines, line);) {
    INFO(line);
    CHECK(contains(built.diagnostics, "program.cu:" + std::to_string(++number) + ": error:") ==
          line.ends_with("// wrong"));
  }
}

TEST_CASE("only device code has threadIdx and its kin") {
  if (context().installation.toolchain.is_clang) return;
  const emu::Built built = build_text(R"(__global__ void fill(int* out) { out[blockDim.x] = 1; }
int main() {
  fill<<<100 / blockDim.x, 32>>>(nullptr);
})");
  CHECK(built.status == emu::Built::Status::failed);
  CHECK(contains(built.diagnostics, "program.cu:3: error: host code reads blockDim"));

  const emu::Built honest = build_text(R"(
template <typename F> __global__ void apply(F function) { function(); }
inline int unused() { return blockIdx.x; }
int main() {
  const dim3 blockDim(32);
  cudaLaunchConfig_t config{};
  config.gridDim.x = 100 / blockDim.x;
  apply<<<config.gridDim.x, blockDim.x>>>([] __device__() { return threadIdx.x; });
})");
  CHECK_MESSAGE(honest.ok(), honest.diagnostics);
}

TEST_CASE("a specialisation has the marks of its template, as under nvcc") {
  const Shell shell;
  const Program program({shell.write("program.cu", R"(
template <typename T> __device__ T own_number() { return 0; }
template <> int own_number<int>() { return threadIdx.x; }
template <typename T> __global__ void number(T*) {}
template <> void number<int>(int* numbers) { numbers[threadIdx.x] = own_number<int>(); }
int main() {
  int* numbers;
  cudaMallocManaged(&numbers, 4 * sizeof(int));
  number<int><<<1, 4>>>(numbers);
  cudaDeviceSynchronize();
  return numbers[3] == 3 ? 0 : 1;
})")});
  REQUIRE_MESSAGE(program.built().ok(), program.built().diagnostics);
  CHECK(program.run().status == 0);
}

TEST_CASE("only a kernel can be launched") {
  const Shell shell;
  const ProgramRun run =
      Program({shell.write("program.cu", "void idle() {}\nint main() { idle<<<1, 1>>>(); }")})
          .run();
  CHECK(run.status == 3);
  REQUIRE(run.report.findings.size() == 1);
  CHECK(contains(emu::describe(run.report.findings[0]), "program.cu:2: error: invalid-launch"));
}

}  // namespace course::test
