// How occupancy and the bytes that each thread has in flight set the speed of a copy. It prints the
// table of chapter 10, and needs a GPU:
//   nvcc -std=c++17 -O3 -arch=native benchmarks/occupancy.cu -o occupancy && ./occupancy
#include <cuda_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr unsigned block_size = 256;
constexpr size_t bytes = size_t{8192} * 8192 * sizeof(float);  // far more than the cache holds

template <typename Piece, unsigned loads>
__global__ void copy_pieces(const Piece* from, Piece* to) {
  const size_t first = size_t{blockIdx.x} * block_size * loads + threadIdx.x;
  Piece pieces[loads];
#pragma unroll
  for (unsigned load = 0; load < loads; ++load) pieces[load] = from[first + load * block_size];
#pragma unroll
  for (unsigned load = 0; load < loads; ++load) to[first + load * block_size] = pieces[load];
}

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

// The least shared memory, which the kernel never touches, that leaves room for only `blocks`.
template <typename Kernel>
int ballast_for(Kernel kernel, int blocks) {
  int most = 0;
  check(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most));
  for (int ballast = 0;; ballast += 1024) {
    int resident = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, block_size, ballast));
    if (resident <= blocks) return ballast;
  }
}

template <typename Piece, unsigned loads>
void print_row(const void* from, void* to, cudaEvent_t start, cudaEvent_t stop) {
  const auto kernel = copy_pieces<Piece, loads>;
  const size_t grid = bytes / sizeof(Piece) / loads / block_size;
  std::printf("%u x %2zu bytes", loads, sizeof(Piece));
  for (const int blocks : {1, 2, 4, 8}) {
    const int ballast = ballast_for(kernel, blocks);
    std::vector<float> milliseconds(21);
    for (float& time : milliseconds) {
      check(cudaEventRecord(start));
      kernel<<<grid, block_size, ballast>>>(static_cast<const Piece*>(from),
                                            static_cast<Piece*>(to));
      check(cudaGetLastError());
      check(cudaEventRecord(stop));
      check(cudaEventSynchronize(stop));
      check(cudaEventElapsedTime(&time, start, stop));
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    std::printf("%10.0f", 1000 * milliseconds[milliseconds.size() / 2]);
  }
  std::puts("");
}

int main() {
  void* from = nullptr;
  void* to = nullptr;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  check(cudaMalloc(&from, bytes));
  check(cudaMalloc(&to, bytes));
  check(cudaMemset(from, 0x3c, bytes));
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  std::puts("microseconds   8 warps  16 warps  32 warps  64 warps, at most, on a multiprocessor");
  print_row<float, 1>(from, to, start, stop);
  print_row<float4, 1>(from, to, start, stop);
  print_row<float4, 4>(from, to, start, stop);
  check(cudaFree(from));
  check(cudaFree(to));
}
