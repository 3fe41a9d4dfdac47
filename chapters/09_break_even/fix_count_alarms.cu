// Exercise: count the readings above a limit.
// One stream uploads the chunks into two buffers in turn, and another stream counts in them.
#include "exercises.hpp"
#include "support/block_reduce.cuh"
#include "support/grid_stride.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned buffer_count = 2;  // one is filled while the other is counted

struct Buffer {
  float* readings;
  cudaEvent_t filled;
};

__global__ void add_alarms(const float* readings, size_t count, float limit,
                           unsigned long long* counter) {
  unsigned long long found = 0;
  for_each_grid_stride(readings, count, [&](float reading, size_t) {
    if (reading > limit) ++found;
  });
  found = block_reduce(found, Sum{}, 0ull);
  if (threadIdx.x == 0) atomicAdd(counter, found);
}

void count_alarms(const float* readings, size_t count, size_t chunk_size, float limit,
                  unsigned long long* alarms, Scratch scratch) {
  cudaStream_t uploading = nullptr;
  cudaStream_t counting = nullptr;
  cudaStreamCreateWithFlags(&uploading, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&counting, cudaStreamNonBlocking);
  Buffer buffers[buffer_count];
  for (Buffer& buffer : buffers) {
    buffer.readings = scratch.take<float>(chunk_size);
    cudaEventCreate(&buffer.filled);
  }
  auto* counter = scratch.take<unsigned long long>(1);
  cudaMemset(counter, 0, sizeof *counter);

  const unsigned blocks = grid_size(chunk_size, elements_per_round<float>(block_size),
                                    resident_blocks(add_alarms, block_size));
  for (size_t first = 0; first < count; first += chunk_size) {
    const Buffer& buffer = buffers[first / chunk_size % buffer_count];
    const size_t size = count - first < chunk_size ? count - first : chunk_size;
    cudaMemcpyAsync(buffer.readings, readings + first, size * sizeof(float), cudaMemcpyHostToDevice,
                    uploading);
    cudaEventRecord(buffer.filled, counting);
    cudaStreamWaitEvent(counting, buffer.filled);
    add_alarms<<<blocks, block_size, 0, counting>>>(buffer.readings, size, limit, counter);
  }
  cudaMemcpyAsync(alarms, counter, sizeof *counter, cudaMemcpyDeviceToHost, counting);
  cudaStreamSynchronize(counting);

  for (const Buffer& buffer : buffers) {
    cudaEventDestroy(buffer.filled);
  }
  cudaStreamDestroy(uploading);
  cudaStreamDestroy(counting);
}
