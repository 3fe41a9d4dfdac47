// A stream for each stage, two pairs of buffers, and events between the stages.
#include "exercises.hpp"

// `chunk` points at the chunk's first value, and the earlier ones lie before it.
__global__ void average(const float* chunk, size_t first, size_t size, unsigned window,
                        float* output) {
  for (size_t at = blockIdx.x * blockDim.x + threadIdx.x; at < size; at += gridDim.x * blockDim.x) {
    double sum = 0;
    unsigned terms = 0;
    for (; terms < window && terms <= first + at; ++terms) sum += *(chunk + at - terms);
    output[at] = sum / terms;
  }
}

void moving_average(const float* values, size_t count, unsigned window, size_t chunk_size,
                    float* averages, Scratch scratch) {
  enum Stage { up, compute, down };
  cudaStream_t streams[3];
  cudaEvent_t done[2][3];
  float* input[2];
  float* output[2];
  for (cudaStream_t& stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  for (int side = 0; side < 2; ++side) {
    input[side] = scratch.take<float>(chunk_size + largest_window) + largest_window;
    output[side] = scratch.take<float>(chunk_size);
    for (cudaEvent_t& event : done[side]) cudaEventCreate(&event);
  }
  int side = 0;
  for (size_t first = 0; first < count; first += chunk_size, side = 1 - side) {
    const size_t size = count - first < chunk_size ? count - first : chunk_size;
    const size_t before = first < largest_window ? first : largest_window;
    cudaStreamWaitEvent(streams[up], done[side][compute]);
    cudaMemcpyAsync(input[side] - before, values + first - before, (before + size) * sizeof(float),
                    cudaMemcpyHostToDevice, streams[up]);
    cudaEventRecord(done[side][up], streams[up]);

    cudaStreamWaitEvent(streams[compute], done[side][up]);
    cudaStreamWaitEvent(streams[compute], done[side][down]);
    average<<<4, 128, 0, streams[compute]>>>(input[side], first, size, window, output[side]);
    cudaEventRecord(done[side][compute], streams[compute]);

    cudaStreamWaitEvent(streams[down], done[side][compute]);
    cudaMemcpyAsync(averages + first, output[side], size * sizeof(float), cudaMemcpyDeviceToHost,
                    streams[down]);
    cudaEventRecord(done[side][down], streams[down]);
  }
  cudaStreamSynchronize(streams[down]);
  for (auto& events : done) {
    for (cudaEvent_t event : events) cudaEventDestroy(event);
  }
  for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
}
