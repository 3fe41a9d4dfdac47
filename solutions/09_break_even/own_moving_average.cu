// Exercise: a moving average of data on the host, in a pipeline of three stages.
// A chunk is uploaded together with the few values before it that its windows reach, its history.
// So no chunk needs anything from another, and each goes through all its stages in one stream.
#include <algorithm>

#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned slot_count = 3;  // one uploads, one computes and one downloads

// A stream and the device memory that only its work touches.
struct Slot {
  cudaStream_t stream;
  float* input;
  float* output;
};

// `input` holds `history` earlier values, and then the `size` values of the chunk.
__global__ void average_windows(const float* input, size_t history, size_t size, unsigned window,
                                float* output) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index >= size) return;
  const size_t end = history + index + 1;
  const size_t terms = end < window ? end : window;  // fewer only at the start of all the data
  float sum = 0.0f;
  for (size_t term = end - terms; term < end; ++term) sum += input[term];
  output[index] = sum / static_cast<float>(terms);
}

// Queues the three stages of the chunk that begins at `first`, and waits for none of them.
void queue_chunk(const Slot& slot, const float* values, size_t first, size_t size, unsigned window,
                 float* averages) {
  const size_t history = std::min<size_t>(first, window - 1);
  cudaMemcpyAsync(slot.input, values + first - history, (history + size) * sizeof(float),
                  cudaMemcpyHostToDevice, slot.stream);
  const unsigned blocks = ceil_div(size, block_size);
  average_windows<<<blocks, block_size, 0, slot.stream>>>(slot.input, history, size, window,
                                                          slot.output);
  cudaMemcpyAsync(averages + first, slot.output, size * sizeof(float), cudaMemcpyDeviceToHost,
                  slot.stream);
}

void moving_average(const float* values, size_t count, unsigned window, size_t chunk_size,
                    float* averages, Scratch scratch) {
  Slot slots[slot_count];
  for (Slot& slot : slots) {
    cudaStreamCreate(&slot.stream);
    slot.input = scratch.take<float>(chunk_size + window - 1);
    slot.output = scratch.take<float>(chunk_size);
  }
  for (size_t first = 0; first < count; first += chunk_size) {
    const Slot& slot = slots[first / chunk_size % slot_count];
    queue_chunk(slot, values, first, std::min(chunk_size, count - first), window, averages);
  }
  for (const Slot& slot : slots) {
    cudaStreamSynchronize(slot.stream);  // its downloads have arrived before the caller reads them
    cudaStreamDestroy(slot.stream);
  }
}
