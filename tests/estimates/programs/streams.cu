// Prints the microseconds of one kernel, and of four copies and kernels in one stream and in two.
#include <cstdio>

constexpr int chunk = 1 << 19;
constexpr int chunks = 4;

__global__ void sum_some(const float* values, float* sum) {
  float total = 0;
  for (size_t index = 0; index < chunk; index += 1024) total += values[index + threadIdx.x];
  if (threadIdx.x == 0) *sum = total;
}

template <typename Work>
void print_time(Work work) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaDeviceSynchronize();
  cudaEventRecord(start);
  work();
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  std::printf("%f\n", 1000 * milliseconds);
}

int main() {
  float* pinned = nullptr;
  float* values = nullptr;
  float* sums = nullptr;
  cudaMallocHost(&pinned, chunk * sizeof(float));
  cudaMalloc(&values, chunks * chunk * sizeof(float));
  cudaMalloc(&sums, chunks * sizeof(float));
  cudaMemset(pinned, 0, chunk * sizeof(float));
  cudaMemset(values, 0, chunk * sizeof(float));
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);

  print_time([&] { sum_some<<<1, 32>>>(values, sums); });
  for (const int used : {1, 2}) {
    print_time([&] {
      for (int index = 0; index < chunks; ++index) {
        cudaStream_t stream = streams[index % used];
        cudaMemcpyAsync(values + index * chunk, pinned, chunk * sizeof(float),
                        cudaMemcpyHostToDevice, stream);
        sum_some<<<1, 32, 0, stream>>>(values + index * chunk, sums + index);
      }
    });
  }
  cudaFreeHost(pinned);
  cudaFree(values);
  cudaFree(sums);
}
