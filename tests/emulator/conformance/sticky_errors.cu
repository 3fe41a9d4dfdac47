// A kernel that faults spoils the device: every later call fails the same way. So each run meets
// one fault, which its argument names.
#include <cassert>
#include <string>

#include "status.cuh"

__global__ void store(int* address) { *address = 1; }
__global__ void insist(int value) { assert(value > 0); }
__global__ void give_up() { __trap(); }

int main(int argc, char** argv) {
  const std::string fault = argc > 1 ? argv[1] : "";
  char* device = nullptr;
  cudaMalloc(&device, 64);
  if (fault == "null") {
    store<<<1, 1>>>(nullptr);
  } else if (fault == "misaligned") {
    store<<<1, 1>>>(reinterpret_cast<int*>(device + 2));
  } else if (fault == "assert") {
    insist<<<1, 1>>>(0);
  } else if (fault == "trap") {
    give_up<<<1, 1>>>();
  } else {
    fprintf(stderr, "usage: %s null|misaligned|assert|trap\n", argv[0]);
    return 2;
  }

  report("synchronise", cudaDeviceSynchronize());
  report("last error", cudaGetLastError());
  report("last error again", cudaGetLastError());
  void* more = nullptr;
  char byte = 0;
  report("allocate", cudaMalloc(&more, 64));
  report("copy", cudaMemcpy(&byte, device, 1, cudaMemcpyDeviceToHost));
  insist<<<1, 1>>>(1);
  report("launch", cudaGetLastError());
  report("free", cudaFree(device));
  int devices = 0;
  report("count devices", cudaGetDeviceCount(&devices));
}
