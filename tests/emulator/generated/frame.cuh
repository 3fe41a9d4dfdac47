// What the kernels of random_kernels.cpp have in common, and the program that runs them.
#pragma once

#include <cstdio>
#include <vector>

constexpr unsigned most_threads = 3 * 128;
constexpr unsigned total_count = 8;

// A thread's own words of global memory.
struct Own {
  unsigned word;
  float real;
  unsigned results[8];
};

__device__ inline unsigned long long wide(unsigned high, unsigned low) {
  return static_cast<unsigned long long>(high) << 32 | low;
}

__device__ inline unsigned fold(unsigned long long value) { return value ^ value >> 32; }

// The same value, but the optimiser cannot know that blockIdx.y is 0. nvcc 13.0 turns ceil(-1e300)
// into -2^63, and takes __mul24(b, b) to be positive even when it wraps round.
__device__ inline unsigned hidden(unsigned value) { return value ^ blockIdx.y; }
__device__ inline double hidden(double value) {
  return __longlong_as_double(__double_as_longlong(value) ^ blockIdx.y);
}

// The sign and the payload of a NaN are not promised.
__device__ inline unsigned bits(float value) { return value == value ? __float_as_uint(value) : 1; }
__device__ inline unsigned bits(double value) {
  return value == value ? fold(__double_as_longlong(value)) : 1;
}

// Macros, so that a kernel's variables are plain locals, which nvcc treats as it treats anyone's.
#define BEGIN_KERNEL(seed)                                                        \
  __shared__ unsigned tile[128], bins[8];                                         \
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;                  \
  const unsigned lane = threadIdx.x % 32;                                         \
  const unsigned mask0 = ~0u >> (32 - min(32u, blockDim.x - threadIdx.x + lane)); \
  Own& own = owns[thread];                                                        \
  unsigned a = (thread + 1) * (seed), b = __brev(a) * 0x9e3779b9u, c = b % 7;     \
  float x = __uint_as_float(b), y = static_cast<int>(a % 2001) - 1000;            \
  double z = __ddiv_rn(y, 7);                                                     \
  int same = 0;                                                                   \
  if (threadIdx.x < 8) bins[threadIdx.x] = 0;                                     \
  __syncthreads();

#define END_KERNEL \
  __syncthreads(); \
  own = {own.word, 0, {a, b, c, bits(x), bits(y), bits(z), bits(own.real), bins[threadIdx.x % 8]}};

struct Listed {
  using Kernel = void (*)(Own*, unsigned*);

  static std::vector<Listed>& all() {
    static std::vector<Listed> list;
    return list;
  }

  Listed(Kernel kernel, unsigned blocks, unsigned block_size)
      : kernel(kernel), blocks(blocks), block_size(block_size) {
    all().push_back(*this);
  }

  Kernel kernel;
  unsigned blocks;
  unsigned block_size;
};

int main() {
  constexpr size_t bytes = total_count * sizeof(unsigned) + most_threads * sizeof(Own);
  unsigned* totals = nullptr;
  cudaMalloc(&totals, bytes);
  std::vector<unsigned> words(bytes / sizeof(unsigned));
  int number = 0;
  for (const Listed& each : Listed::all()) {
    cudaMemset(totals, 0, bytes);
    each.kernel<<<each.blocks, each.block_size>>>(reinterpret_cast<Own*>(totals + total_count),
                                                  totals);
    if (cudaMemcpy(words.data(), totals, bytes, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    unsigned long long hash = 0;
    for (const unsigned word : words) hash = (hash ^ word) * 0x100000001b3 + (hash >> 32);
    printf("kernel%d %016llx\n", number++, hash);
  }
}
