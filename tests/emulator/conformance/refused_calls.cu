// Calls that the runtime refuses. Each returns an error and leaves the device usable.
#include "status.cuh"

constexpr size_t bytes = 1024;

__device__ int symbol[4];

__global__ void idle() {}
__global__ void __launch_bounds__(64) bounded() {}

__global__ void with_static_shared(int* out) {
  __shared__ int tile[8192];
  tile[threadIdx.x * 256] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[(31 - threadIdx.x) * 256];
}

void launch(const char* what, dim3 grid, dim3 block, size_t shared_bytes = 0) {
  idle<<<grid, block, shared_bytes>>>();
  report(what, cudaGetLastError());
}

void memory(char* device) {
  static char host[2 * bytes];
  report("device to host, called host to device",
         cudaMemcpy(host, device, bytes, cudaMemcpyHostToDevice));
  report("host to device, called device to host",
         cudaMemcpy(device, host, bytes, cudaMemcpyDeviceToHost));
  report("host to device, called device to device",
         cudaMemcpy(device, host, bytes, cudaMemcpyDeviceToDevice));
  report("no such direction", cudaMemcpy(device, host, bytes, static_cast<cudaMemcpyKind>(7)));
  report("copy to past the end", cudaMemcpy(device, host, bytes + 1, cudaMemcpyHostToDevice));
  report("copy from past the end", cudaMemcpy(host, device + 1, bytes, cudaMemcpyDeviceToHost));
  report("copy to null", cudaMemcpy(nullptr, host, bytes, cudaMemcpyHostToDevice));
  report("memset past the end", cudaMemset(device, 0, bytes + 1));
  report("memset of host memory", cudaMemset(host, 0, bytes));
  report("rows wider than the pitch",
         cudaMemcpy2D(device, 8, host, 16, 16, 2, cudaMemcpyHostToDevice));
  report("past a symbol's end", cudaMemcpyToSymbol(symbol, host, sizeof symbol, 4));
  report("not a symbol", cudaMemcpyToSymbol(host, host, 4));
  report("symbol, wrong direction", cudaMemcpyToSymbol(symbol, host, 4, 0, cudaMemcpyDeviceToHost));

  void* other = nullptr;
  report("a petabyte", cudaMalloc(&other, size_t{1} << 50));
  report("nowhere to put the pointer", cudaMalloc(static_cast<void**>(nullptr), bytes));
  report("free of host memory", cudaFree(host));
  report("free of the middle", cudaFree(device + 256));
  report("cudaFreeHost of device memory", cudaFreeHost(device));
  cudaMalloc(&other, bytes);
  report("first free", cudaFree(other));
  report("second free", cudaFree(other));
  report("copy to freed memory", cudaMemcpy(other, host, bytes, cudaMemcpyHostToDevice));
}

void last_error() {
  report("peek after later successes", (cudaDeviceSynchronize(), cudaPeekAtLastError()));
  report("no such device", cudaSetDevice(99));
  report("peek", cudaPeekAtLastError());
  report("get", cudaGetLastError());
  report("get again", cudaGetLastError());
}

void launches(int* device) {
  launch("no blocks", 0, 32);
  launch("no threads", 1, 0);
  launch("1025 threads", 1, 1025);
  launch("33 by 32 threads", 1, dim3(33, 32));
  launch("65 threads deep", 1, dim3(1, 1, 65));
  launch("65536 blocks high", dim3(1, 65536), 1);
  launch("48 KB of shared memory", 1, 1, 48 * 1024);
  launch("a byte more", 1, 1, 48 * 1024 + 1);
  with_static_shared<<<1, 32, 20 * 1024>>>(device);
  report("static and dynamic together", cudaGetLastError());
  bounded<<<1, 65>>>();
  report("beyond __launch_bounds__", cudaGetLastError());
  report("a megabyte of shared memory",
         cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  idle<<<1, 2048>>>();
  report("synchronising does not show a refused launch", cudaDeviceSynchronize());
  report("the last error does", cudaGetLastError());
}

void events() {
  cudaEvent_t recorded, unrecorded, untimed;
  cudaEventCreate(&recorded);
  cudaEventCreate(&unrecorded);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  cudaEventRecord(recorded);
  cudaEventRecord(untimed);
  cudaDeviceSynchronize();
  float milliseconds = 0;
  report("time to an unrecorded event", cudaEventElapsedTime(&milliseconds, recorded, unrecorded));
  report("time to an untimed event", cudaEventElapsedTime(&milliseconds, recorded, untimed));
  report("record of a null event", cudaEventRecord(nullptr));
  report("destroying the default stream", cudaStreamDestroy(nullptr));
}

int main() {
  void* device = nullptr;
  cudaMalloc(&device, bytes);
  memory(static_cast<char*>(device));
  last_error();
  launches(static_cast<int*>(device));
  events();
  report("still usable", cudaMemset(device, 0, bytes));
}
