#include "emulator/emulated.hpp"

namespace course::test {

TEST_CASE("sectors and bank conflicts are within 5% of Nsight Compute's") {
  check_counts(Compiler::configured);
}

TEST_CASE("branches, barriers, shuffles and atomics are counted at their lines") {
  const Shell shell;
  const std::string source = shell.write("costs.cu", R"(__global__ void kernel(int* out) {
  int value = __shfl_xor_sync(0xffffffff, 1, 1);
  if (threadIdx.x < 32) value += 1;
  if (threadIdx.x % 2 == 0) value += 2;
  __syncthreads();
  atomicAdd(out, value);
}
int main() {
  int* out;
  cudaMalloc(&out, 4);
  cudaMemset(out, 0, 4);
  kernel<<<3, 64>>>(out);
})");
  const emu::Report report = Program({source}).run().report;
  REQUIRE(report.launches.size() == 1);
  std::map<unsigned, emu::Counts> at;
  for (const emu::LineCounts& line : report.launches[0].lines) at[line.location.line] = line.counts;
  CHECK(at[2][emu::Count::shuffles] == 6);  // per warp
  CHECK(at[3][emu::Count::divergent_branches] == 0);
  CHECK(at[4][emu::Count::divergent_branches] == 6);
  CHECK(at[5][emu::Count::barriers] == 3);   // per block
  CHECK(at[6][emu::Count::atomics] == 192);  // per thread
}

TEST_CASE("an asynchronous copy is overlapped only if its thread works before it waits") {
  const Shell shell;
  const std::string source = shell.write("copies.cu", R"(#include <cuda_pipeline.h>
__global__ void kernel(int* values, bool works_meanwhile) {
  __shared__ int copied[32];
  __pipeline_memcpy_async(&copied[threadIdx.x], &values[threadIdx.x], 4);
  __pipeline_commit();
  if (works_meanwhile) values[32 + threadIdx.x] = 1;
  __pipeline_wait_prior(0);
}
int main() {
  int* values;
  cudaMalloc(&values, 256);
  cudaMemset(values, 0, 256);
  kernel<<<1, 32>>>(values, false);
  kernel<<<1, 32>>>(values, true);
})");
  const emu::Report report = Program({source}).run().report;
  REQUIRE(report.launches.size() == 2);
  CHECK(report.launches[0].counts[emu::Count::overlapped_copies] == 0);
  CHECK(report.launches[1].counts[emu::Count::overlapped_copies] == 32);
}

}  // namespace course::test
