// The runtime API, used correctly. Of a device's figures it prints only what all cards share.
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <device_launch_parameters.h>

#include <cassert>
#include <cstdlib>
#include <numeric>

#include "status.cuh"

constexpr int count = 8;
constexpr size_t bytes = count * sizeof(int);

__constant__ int weights[count] = {1, 2, 3, 4, 5, 6, 7, 8};
__device__ int results[count];
__managed__ int launches_seen = 40;

__global__ void add(int* values, int amount) { values[threadIdx.x] += amount; }

__global__ void weigh() {
  results[threadIdx.x] += 10 * weights[threadIdx.x];
  if (threadIdx.x == 0) ++launches_seen;
}

__global__ void reverse_at_the_far_end(int* values, int slots) {
  extern __shared__ int staged[];
  staged[slots - 1 - threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[slots - count + threadIdx.x];
}

__global__ void __launch_bounds__(128) speak(double real) {
  assert(real > 0);
  if (blockIdx.y != 2 || threadIdx.x != 1) return;
  const int arguments = printf("%s %c %5d|%-5u|%#x %lld %.2f %e %%\n", "text", 'c', -3, gridDim.y,
                               255, 1ll << 40, real, real);
  printf("printf returned %d, warpSize is %d\n", arguments, warpSize);
  int* heap = static_cast<int*>(malloc(bytes));
  memset(heap, 0, bytes);
  memcpy(heap, weights, 2 * sizeof(int));
  printf("device heap: %d %d\n", heap[1], heap[2]);
  free(heap);
}

void print(const char* what, const int* anywhere) {
  int values[count] = {};
  const cudaError_t status = cudaMemcpy(values, anywhere, bytes, cudaMemcpyDefault);
  printf("%s: %s", what, cudaGetErrorName(status));
  for (const int value : values) printf(" %d", value);
  printf("\n");
}

void print_memory_type(const char* what, const void* pointer) {
  cudaPointerAttributes attributes{};
  const cudaError_t status = cudaPointerGetAttributes(&attributes, pointer);
  printf("%s: %s, memory type %d\n", what, cudaGetErrorName(status),
         static_cast<int>(attributes.type));
}

void copies(int* device) {
  int host[count];
  std::iota(host, host + count, 0);
  printf("aligned to 256: %d\n", reinterpret_cast<size_t>(device) % 256 == 0);
  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device + 4, device, 2 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemset(device + 7, 0x101, sizeof(int));
  print("copies and memset", device);
  print_memory_type("device", device + 1);
  print_memory_type("host", host);

  int* pitched = nullptr;
  size_t pitch = 0;
  report("cudaMallocPitch", cudaMallocPitch(&pitched, &pitch, bytes / 2, 2));
  printf("the pitch is padded: %d\n", pitch > bytes / 2 && pitch % 32 == 0);
  cudaMemcpy2D(pitched, pitch, host, bytes / 2, bytes / 2, 2, cudaMemcpyHostToDevice);
  cudaMemset2D(pitched + 1, pitch, 0xff, sizeof(int), 2);
  cudaMemcpy2D(host, bytes / 2, pitched, pitch, bytes / 2, 2, cudaMemcpyDeviceToHost);
  print("2D", host);
  cudaFree(pitched);

  void* nothing = host;
  report("cudaMalloc of 0 bytes", cudaMalloc(&nothing, 0));
  printf("gives null: %d\n", nothing == nullptr);
  report("cudaFree of null", cudaFree(nullptr));
  report("copy of 0 bytes", cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
}

void host_visible_memory() {
  int* managed = nullptr;
  report("cudaMallocManaged", cudaMallocManaged(&managed, bytes));
  std::iota(managed, managed + count, 10);
#if CUDART_VERSION >= 13000
  const cudaMemLocation first_device{cudaMemLocationTypeDevice, 0};
  report("advise", cudaMemAdvise(managed, bytes, cudaMemAdviseSetPreferredLocation, first_device));
  report("prefetch", cudaMemPrefetchAsync(managed, bytes, first_device, 0));
#else
  report("advise", cudaMemAdvise(managed, bytes, cudaMemAdviseSetPreferredLocation, 0));
  report("prefetch", cudaMemPrefetchAsync(managed, bytes, 0));
#endif
  add<<<1, count>>>(managed, 1);
  cudaDeviceSynchronize();
  printf("managed: %d\n", managed[count - 1]);
  print_memory_type("managed", managed);
  cudaFree(managed);

  int* pinned = nullptr;
  int* mapped = nullptr;
  report("cudaHostAlloc", cudaHostAlloc(&pinned, bytes, cudaHostAllocMapped));
  report("cudaHostGetDevicePointer", cudaHostGetDevicePointer(&mapped, pinned, 0));
  std::iota(pinned, pinned + count, 20);
  add<<<1, count>>>(mapped, 2);
  cudaDeviceSynchronize();
  print("pinned", pinned);
  print_memory_type("pinned", pinned);
  report("cudaFreeHost", cudaFreeHost(pinned));

  int* registered = static_cast<int*>(aligned_alloc(4096, 4096));
  report("cudaHostRegister", cudaHostRegister(registered, 4096, cudaHostRegisterDefault));
  print_memory_type("registered", registered);
  report("cudaHostUnregister", cudaHostUnregister(registered));
  free(registered);
}

void symbols() {
  const int replacement[2] = {-1, -2};
  report("to symbol", cudaMemcpyToSymbol(weights, replacement, sizeof replacement, sizeof(int)));
  weigh<<<1, count>>>();
  int host[count];
  report("from symbol", cudaMemcpyFromSymbol(host, results, bytes));
  print("results", host);
  printf("__managed__: %d\n", launches_seen);

  void* address = nullptr;
  size_t size = 0;
  cudaGetSymbolAddress(&address, results);
  cudaGetSymbolSize(&size, results);
  cudaMemset(address, 0, size / 2);
  print("through its address", static_cast<int*>(address));
}

void CUDART_CB double_first(void* values) { *static_cast<int*>(values) *= 2; }

void streams_and_events() {
  cudaStream_t producer, consumer;
  cudaEvent_t start, produced;
  report("cudaStreamCreate", cudaStreamCreate(&producer));
  cudaStreamCreateWithFlags(&consumer, cudaStreamNonBlocking);
  report("cudaEventCreate", cudaEventCreate(&start));
  cudaEventCreateWithFlags(&produced, cudaEventBlockingSync);
  report("query of an event never recorded", cudaEventQuery(start));
  int* pinned = nullptr;
  int* device = nullptr;
  cudaMallocHost(&pinned, bytes);

  cudaEventRecord(start, producer);
  report("cudaMallocAsync", cudaMallocAsync(&device, bytes, producer));
  cudaMemsetAsync(device, 0, bytes, producer);
  add<<<1, count, 0, producer>>>(device, 3);
  cudaEventRecord(produced, producer);
  report("cudaStreamWaitEvent", cudaStreamWaitEvent(consumer, produced, 0));
  int amount = 4;
  void* arguments[] = {&device, &amount};
  report("cudaLaunchKernel", cudaLaunchKernel(add, 1, count / 2, arguments, 0, consumer));
  cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, consumer);
  report("cudaLaunchHostFunc", cudaLaunchHostFunc(consumer, double_first, pinned));
  report("cudaFreeAsync", cudaFreeAsync(device, consumer));
  report("cudaStreamSynchronize", cudaStreamSynchronize(consumer));
  report("cudaStreamQuery", cudaStreamQuery(consumer));
  print("two streams", pinned);

  float milliseconds = -1;
  report("cudaEventSynchronize", cudaEventSynchronize(produced));
  report("cudaEventElapsedTime", cudaEventElapsedTime(&milliseconds, start, produced));
  printf("time passed: %d\n", milliseconds > 0);
  report("cudaEventDestroy", cudaEventDestroy(start));
  report("cudaStreamDestroy", cudaStreamDestroy(producer));
  cudaEventDestroy(produced);
  cudaStreamDestroy(consumer);
  cudaFreeHost(pinned);
}

void device_and_kernel_attributes(int* device) {
  int devices = 0, current = -1, multiprocessors = 0;
  cudaDeviceProp card{};
  cudaGetDeviceCount(&devices);
  cudaGetDevice(&current);
  report("cudaGetDeviceProperties", cudaGetDeviceProperties(&card, current));
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, current);
  printf("a device: %d, number %d, attribute agrees: %d\n", devices > 0, current,
         multiprocessors == card.multiProcessorCount);
  printf("warp %d, block %d (%d %d %d), grid (%d %d %d), shared %zu, constant %zu, registers %d\n",
         card.warpSize, card.maxThreadsPerBlock, card.maxThreadsDim[0], card.maxThreadsDim[1],
         card.maxThreadsDim[2], card.maxGridSize[0], card.maxGridSize[1], card.maxGridSize[2],
         card.sharedMemPerBlock, card.totalConstMem, card.regsPerBlock);
  size_t free_bytes = 0, total_bytes = 0;
  cudaMemGetInfo(&free_bytes, &total_bytes);
  printf("some memory is free: %d\n", free_bytes > 0 && free_bytes < total_bytes);

  int blocks = 0, grid = 0, block = 0;
  report("occupancy", cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 256, 0));
  printf("limited by threads: %d\n", blocks == card.maxThreadsPerMultiProcessor / 256);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 32, 40000);
  printf("limited by shared memory: %d\n",
         blocks > 0 && blocks * size_t{40000} <= card.sharedMemPerMultiprocessor);
  report("block size", cudaOccupancyMaxPotentialBlockSize(&grid, &block, add, 0, 512));
  printf("block %d fills the device: %d\n", block,
         grid * block == multiprocessors * card.maxThreadsPerMultiProcessor);

  cudaFuncAttributes attributes{};
  report("cudaFuncGetAttributes", cudaFuncGetAttributes(&attributes, add));
  printf("threads %d, dynamic shared %d\n", attributes.maxThreadsPerBlock,
         attributes.maxDynamicSharedSizeBytes);
  constexpr int opt_in_bytes = 64 * 1024;
  report("cudaFuncSetAttribute",
         cudaFuncSetAttribute(reverse_at_the_far_end, cudaFuncAttributeMaxDynamicSharedMemorySize,
                              opt_in_bytes));
  report("cudaFuncSetCacheConfig", cudaFuncSetCacheConfig(add, cudaFuncCachePreferL1));
  reverse_at_the_far_end<<<1, count, opt_in_bytes>>>(device, opt_in_bytes / sizeof(int));
  print("64 KB of shared memory", device);
}

int main() {
  report("cudaSetDevice", cudaSetDevice(0));
  int* device = nullptr;
  report("cudaMalloc", cudaMalloc(&device, bytes));
  copies(device);
  host_visible_memory();
  symbols();
  streams_and_events();
  device_and_kernel_attributes(device);
  speak<<<dim3(1, 3), 2>>>(2.5);
  report("cudaDeviceSynchronize", cudaDeviceSynchronize());
  report("cudaFree", cudaFree(device));
  report("cudaProfilerStop", cudaProfilerStop());
  report("cudaGetLastError", cudaGetLastError());
  report("cudaDeviceReset", cudaDeviceReset());
}
