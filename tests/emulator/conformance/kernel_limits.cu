// Launch bounds, large shared memory, the device heap, and atomics on subnormal numbers.
#include <cooperative_groups.h>

#include "status.cuh"

// NOLINTNEXTLINE(clang-diagnostic-ignored-attributes): the linter's pass has no architecture
__global__ void __launch_bounds__(128, 2, 1) bounded(int* out) { *out = 1; }

__global__ void meet_as_a_grid(int* out) {
  atomicAdd(out, 1);
  cooperative_groups::this_grid().sync();
}

__global__ void use_shared(int* out, int last) {
  extern __shared__ int words[];
  words[last] = last;
  *out = words[last];
}

__global__ void take_from_heap(size_t bytes) {
  void* memory = malloc(bytes);
  printf("%d MiB from the heap: %s\n", static_cast<int>(bytes >> 20), memory ? "given" : "null");
  free(memory);
}

__global__ void add_subnormals(float* single, double* twice) {
  __shared__ float in_shared;
  in_shared = 0;
  atomicAdd(single, 1e-40f);
  atomicAdd(single + 1, -1.1e-38f);
  atomicAdd(single + 2, 1.5e-38f);
  atomicAdd(single + 2, -1.4e-38f);
  atomicAdd(&in_shared, 1e-40f);
  atomicAdd(twice, 1e-310);
  printf("global %x %x %x, shared %x, double %llx\n", __float_as_uint(single[0]),
         __float_as_uint(single[1]), __float_as_uint(single[2]), __float_as_uint(in_shared),
         __double_as_longlong(*twice));
}

void launch_bounds(int* out) {
  cudaFuncAttributes attributes{};
  cudaFuncGetAttributes(&attributes, bounded);
  printf("most threads: %d\n", attributes.maxThreadsPerBlock);
  for (const int block_size : {128, 256}) {
    int blocks = -1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, block_size, 0);
    printf("resident blocks of %d: %d\n", block_size, blocks);
  }
  int grid_size = 0, block_size = 0;
  cudaOccupancyMaxPotentialBlockSize(&grid_size, &block_size, bounded);
  printf("suggested block: %d\n", block_size);

  void* arguments[] = {&out};
  report("an error before", cudaSetDevice(99));
  report("a launch after it", cudaLaunchKernel((void*)bounded, 1, 1, arguments, 0, nullptr));
  report("the last error", cudaGetLastError());
  report("a cooperative launch through void*",
         cudaLaunchCooperativeKernel((void*)meet_as_a_grid, 2, 32, arguments, 0, nullptr));
  int count = 0;
  cudaMemcpy(&count, out, sizeof count, cudaMemcpyDeviceToHost);
  printf("counted %d\n", count);
}

void large_shared_memory(int* out) {
  constexpr int bytes = 200 << 10;
  report("asking for 200 KiB",
         cudaFuncSetAttribute(use_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  int blocks = -1;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, use_shared, 32, bytes);
  use_shared<<<1, 1, bytes>>>(out, bytes / 4 - 1);
  int last = 0;
  report("using it", cudaMemcpy(&last, out, sizeof last, cudaMemcpyDeviceToHost));
  printf("resident blocks %d, last word %d\n", blocks, last);
}

void heap() {
  size_t limit = 0;
  cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
  printf("the heap has %zu bytes\n", limit);
  report("a larger heap", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  for (const size_t mebibytes : {16, 64}) take_from_heap<<<1, 1>>>(mebibytes << 20);
  cudaDeviceSynchronize();
  report("a larger heap after its use", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
  cudaGetLastError();
}

int main() {
  heap();
  int* out = nullptr;
  cudaMalloc(&out, 64);
  launch_bounds(out);
  large_shared_memory(out);
  cudaMemset(out, 0, 64);
  add_subnormals<<<1, 1>>>(reinterpret_cast<float*>(out), reinterpret_cast<double*>(out) + 4);
  cudaDeviceSynchronize();
}
