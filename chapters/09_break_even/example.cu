// Finds the largest float of an array in host memory, and times the GPU beside a plain CPU loop.
// The array is pinned and cut into chunks, so one stream can copy while the other computes.
// Try counts from 1000 to 100000000. Times on the emulator say nothing about a GPU.
// It gives away steps 1.3 and 9.2, so write those first.
// Run it with a GPU, or without one. An optional argument sets the number of elements.
//   nvcc -std=c++17 -O3 -arch=native example.cu -o example && ./example
//   ./course exec chapters/09_break_even/example.cu
#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

constexpr unsigned block_size = 256;  // a power of two, so that the tree can halve it down to 1
constexpr size_t tile_size = 16 * block_size;  // the values that one block reduces
constexpr size_t max_chunks = 8;               // each chunk costs two copies and a launch

// A stream, and the device memory that only its work touches.
struct Pipeline {
  cudaStream_t stream;
  float* chunk;
  float* tile_maxima;
};

__global__ void max_per_tile(const float* values, size_t count, float* tile_maxima) {
  __shared__ float best[block_size];
  const size_t first = blockIdx.x * tile_size;
  float largest = -INFINITY;
  for (size_t item = threadIdx.x; item < tile_size && first + item < count; item += block_size) {
    largest = fmaxf(largest, values[first + item]);
  }
  best[threadIdx.x] = largest;
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();  // no thread reads a slot before the level above has written it
    if (threadIdx.x < half) best[threadIdx.x] = fmaxf(best[threadIdx.x], best[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) tile_maxima[blockIdx.x] = best[0];
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "cannot %s: %s\n", action, cudaGetErrorString(status));
  std::exit(1);
}

size_t tiles_for(size_t count) { return (count + tile_size - 1) / tile_size; }

float max_on_cpu(const float* values, size_t count) {
  float maximum = -INFINITY;
  for (size_t index = 0; index < count; ++index) maximum = std::max(maximum, values[index]);
  return maximum;
}

// `values` and `tile_maxima` are pinned host memory. `chunk_size` is a whole number of tiles.
float max_on_gpu(const float* values, size_t count, size_t chunk_size,
                 const Pipeline (&pipelines)[2], float* tile_maxima) {
  for (size_t first = 0; first < count; first += chunk_size) {
    // A stream works in order, so a copy cannot overwrite a chunk that its kernel still reads.
    const auto [stream, chunk, device_maxima] = pipelines[first / chunk_size % 2];
    const size_t size = std::min(chunk_size, count - first);
    check(cudaMemcpyAsync(chunk, values + first, size * sizeof(float), cudaMemcpyHostToDevice,
                          stream),
          "copy a chunk");
    max_per_tile<<<tiles_for(size), block_size, 0, stream>>>(chunk, size, device_maxima);
    check(cudaGetLastError(), "launch max_per_tile");
    check(cudaMemcpyAsync(tile_maxima + first / tile_size, device_maxima,
                          tiles_for(size) * sizeof(float), cudaMemcpyDeviceToHost, stream),
          "copy the maxima");
  }
  // So far the work is only queued. The host must not read the maxima before they have arrived.
  for (const Pipeline& pipeline : pipelines) check(cudaStreamSynchronize(pipeline.stream), "wait");
  return max_on_cpu(tile_maxima, tiles_for(count));
}

// Uses the host's clock, because a caller waits for the copies too.
template <typename Job>
float run_and_time(const char* name, Job job) {
  // The first run only loads the kernel and warms the caches. volatile keeps it from being dropped.
  volatile float maximum = job();
  const auto start = std::chrono::steady_clock::now();
  maximum = job();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::printf("%s: the maximum is %.9g, in %.3f ms\n", name, maximum, time.count());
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
  const size_t count = read_count(argc, argv);
  const size_t tiles_per_chunk = tiles_for(count) / max_chunks + 1;
  const size_t chunk_size = tiles_per_chunk * tile_size;
  float* values = nullptr;
  float* tile_maxima = nullptr;
  check(cudaMallocHost(&values, count * sizeof(float)), "allocate the values");
  check(cudaMallocHost(&tile_maxima, tiles_for(count) * sizeof(float)), "allocate the maxima");
  std::generate_n(values, count, std::mt19937(9));  // random numbers
  Pipeline pipelines[2];
  for (Pipeline& pipeline : pipelines) {
    check(cudaStreamCreate(&pipeline.stream), "create a stream");
    check(cudaMalloc(&pipeline.chunk, chunk_size * sizeof(float)), "allocate a chunk");
    check(cudaMalloc(&pipeline.tile_maxima, tiles_per_chunk * sizeof(float)), "allocate maxima");
  }

  const float expected = run_and_time("CPU", [&] { return max_on_cpu(values, count); });
  const float maximum = run_and_time(
      "GPU", [&] { return max_on_gpu(values, count, chunk_size, pipelines, tile_maxima); });

  for (const Pipeline& pipeline : pipelines) {
    check(cudaStreamDestroy(pipeline.stream), "destroy a stream");
    check(cudaFree(pipeline.chunk), "free a chunk");
    check(cudaFree(pipeline.tile_maxima), "free a chunk's maxima");
  }
  check(cudaFreeHost(values), "free the values");
  check(cudaFreeHost(tile_maxima), "free the maxima");
  if (maximum != expected) {  // a maximum rounds nothing, and a NaN is equal to nothing
    std::fprintf(stderr, "mismatch: the two maxima differ\n");
    return 1;
  }
  std::puts("ok");
}
