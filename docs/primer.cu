// The primer's program: converts 1,000 temperatures on the GPU.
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

int main() {
  const size_t count = 1000;
  const size_t bytes = count * sizeof(float);
  std::vector<float> temperatures(count);
  for (size_t index = 0; index < count; ++index) temperatures[index] = static_cast<float>(index);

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

  check(cudaMemcpy(temperatures.data(), fahrenheit, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(celsius));
  check(cudaFree(fahrenheit));
  std::printf("100 C is %g F\n", temperatures[100]);
}
