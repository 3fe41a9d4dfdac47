// Finds the largest float of an array on the GPU. Each block reduces 256 values to one, with a tree
// in shared memory. That leaves a shorter array, so we repeat in phases until one value is left.
// NaNs are skipped, and the maximum of no values is -infinity.
// It gives away steps 1.1, 1.2 and 1.3, so write those first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/01_block_max/example.cu
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr unsigned block_size = 256;  // a power of two, so that the tree can halve it down to 1

__global__ void max_per_block(const float* values, size_t count, float* block_maxima) {
  __shared__ float tile[block_size];
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;

  // Pad with -infinity: 0 would beat every negative. fmaxf also turns a NaN into padding.
  tile[threadIdx.x] = index < count ? fmaxf(values[index], -INFINITY) : -INFINITY;
  __syncthreads();  // no thread reads a slot before it is filled

  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) tile[threadIdx.x] = fmaxf(tile[threadIdx.x], tile[threadIdx.x + half]);
    __syncthreads();  // no thread starts the next level before this one is written
  }
  if (threadIdx.x == 0) block_maxima[blockIdx.x] = tile[0];
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

// At least one, because a launch of zero blocks is an error.
size_t blocks_for(size_t count) {
  return std::max<size_t>((count + block_size - 1) / block_size, 1);
}

float max_on_gpu(const std::vector<float>& values) {
  size_t count = values.size();
  float* input = nullptr;
  float* output = nullptr;
  check(cudaMalloc(&input, std::max<size_t>(count, 1) * sizeof(float)), "allocate the input");
  check(cudaMalloc(&output, blocks_for(count) * sizeof(float)), "allocate the output");
  check(cudaMemcpy(input, values.data(), count * sizeof(float), cudaMemcpyHostToDevice),
        "copy the values");

  // A phase cannot work in place: one block would overwrite values that another has not read yet.
  // So the two arrays take turns. Each launch starts only when the one before it has finished.
  do {
    const size_t blocks = blocks_for(count);
    max_per_block<<<blocks, block_size>>>(input, count, output);
    check(cudaGetLastError(), "launch max_per_block");
    std::swap(input, output);
    count = blocks;
  } while (count > 1);

  // This copy waits for the kernels. It also reports any error that happened while they ran.
  float maximum = 0;
  check(cudaMemcpy(&maximum, input, sizeof(float), cudaMemcpyDeviceToHost), "copy the maximum");
  check(cudaFree(input), "free the input");
  check(cudaFree(output), "free the output");
  return maximum;
}

float max_on_cpu(const std::vector<float>& values) {
  float maximum = -INFINITY;
  for (const float value : values) {
    if (value > maximum) maximum = value;  // false for a NaN
  }
  return maximum;
}

size_t read_count(int argc, char** argv) {
  if (argc < 2) return 100'003;
  char* end = nullptr;
  const long long count = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && count >= 0 && count <= 4'000'000'000) return count;
  std::fprintf(stderr, "the count must be a whole number from 0 to 4000000000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  // All values are negative, so that padding with 0 would give a wrong answer. One is a NaN.
  std::vector<float> values(read_count(argc, argv));
  std::mt19937 generator(1);
  std::normal_distribution<float> temperature(-60, 5);
  for (float& value : values) value = temperature(generator);
  if (values.size() > 1) values[1] = NAN;

  const float maximum = max_on_gpu(values);
  const float expected = max_on_cpu(values);
  std::printf("the maximum of %zu values is %.9g\n", values.size(), maximum);

  // A maximum rounds nothing, so the two must be equal. A NaN is equal to nothing, so it fails.
  if (maximum != expected) {
    std::fprintf(stderr, "mismatch: the CPU found %.9g\n", expected);
    return 1;
  }
  std::puts("ok");
}
