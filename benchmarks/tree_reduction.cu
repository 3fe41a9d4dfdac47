// How fast the emulator is: a 256-thread tree reduction, finished by its last block so that the
// ordering between blocks is exercised too. The argument is the number of threads.
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>

constexpr unsigned block_size = 256;

__device__ unsigned blocks_done = 0;

__global__ void sum(const unsigned* values, unsigned* block_sums, unsigned* total) {
  __shared__ unsigned tile[block_size];
  const unsigned thread = threadIdx.x;
  tile[thread] = values[blockIdx.x * block_size + thread];
  __syncthreads();
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (thread < half) tile[thread] += tile[thread + half];
    __syncthreads();
  }
  if (thread != 0) return;

  block_sums[blockIdx.x] = tile[0];
  __threadfence();
  if (atomicAdd(&blocks_done, 1) != gridDim.x - 1) return;
  __threadfence();
  *total = 0;
  for (unsigned block = 0; block < gridDim.x; ++block) *total += block_sums[block];
}

int main(int argc, char** argv) {
  const unsigned blocks = (argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 1 << 20) / block_size;
  const unsigned threads = blocks * block_size;
  unsigned* values = nullptr;
  unsigned* block_sums = nullptr;
  unsigned* total = nullptr;
  cudaMalloc(&values, threads * sizeof(unsigned));
  cudaMalloc(&block_sums, blocks * sizeof(unsigned));
  cudaMallocManaged(&total, sizeof(unsigned));
  cudaMemset(values, 1, threads * sizeof(unsigned));
  cudaDeviceSynchronize();

  const std::clock_t start = std::clock();
  sum<<<blocks, block_size>>>(values, block_sums, total);
  cudaDeviceSynchronize();
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%9u threads  %6.2f s of CPU  %4.2f M threads/s  %4ld MiB\n", threads, seconds,
              threads / seconds / 1e6, usage.ru_maxrss / 1024);
  return *total == threads * 0x01010101u ? 0 : 1;
}
