// Converts temperatures from Celsius to Fahrenheit on the GPU. It has the parts that most CUDA
// programs have: allocate, copy in, launch, check, copy out and free.
// Run it with a GPU, or without one. An optional argument sets the number of temperatures.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/00_first_kernels/example.cu
#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void to_fahrenheit(const float* celsius, size_t count, float* fahrenheit) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) fahrenheit[index] = celsius[index] * 1.8f + 32;
}

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

std::vector<float> convert_on_gpu(const std::vector<float>& temperatures) {
  const size_t count = temperatures.size();
  if (count == 0) return {};  // a launch of no blocks is an error

  const size_t bytes = count * sizeof(float);
  float* celsius = nullptr;
  float* fahrenheit = nullptr;
  check(cudaMalloc(&celsius, bytes));
  check(cudaMalloc(&fahrenheit, bytes));
  check(cudaMemcpy(celsius, temperatures.data(), bytes, cudaMemcpyHostToDevice));

  const unsigned block_size = 256;
  const unsigned blocks = (count + block_size - 1) / block_size;  // rounded up
  to_fahrenheit<<<blocks, block_size>>>(celsius, count, fahrenheit);
  check(cudaGetLastError());       // could the launch start?
  check(cudaDeviceSynchronize());  // did the kernel run without a fault?

  std::vector<float> converted(count);
  check(cudaMemcpy(converted.data(), fahrenheit, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(celsius));
  check(cudaFree(fahrenheit));
  return converted;
}

size_t read_count(int argc, char** argv) {
  if (argc < 2) return 1000;
  char* end = nullptr;
  const long long count = std::strtoll(argv[1], &end, 10);
  if (end != argv[1] && *end == '\0' && count >= 0 && count <= 4'000'000'000) return count;
  std::fprintf(stderr, "the count must be a whole number from 0 to 4000000000, not %s\n", argv[1]);
  std::exit(2);
}

int main(int argc, char** argv) {
  std::vector<float> temperatures(read_count(argc, argv));
  for (size_t index = 0; index < temperatures.size(); ++index) {
    temperatures[index] = static_cast<float>(index % 1000);
  }

  const std::vector<float> converted = convert_on_gpu(temperatures);
  if (converted.size() > 100) std::printf("100 C is %g F\n", converted[100]);

  // Floats are rounded, so we allow a small difference. The test is written so that a NaN fails.
  for (size_t index = 0; index < temperatures.size(); ++index) {
    const double expected = temperatures[index] * 1.8 + 32;
    if (std::abs(converted[index] - expected) < 0.001) continue;
    std::fprintf(stderr, "mismatch at %zu: %g, not %g\n", index, converted[index], expected);
    return 1;
  }
  std::puts("ok");
}
