// Step 2: copy one chunk while reducing another.
// Step 1 found its data on the device. Here it is on the host, and may be more than the device
// holds. Work in one stream runs in order, so a chunk's copy and kernel need no other waiting, and
// the next chunk can go on in another stream.
#include <cmath>

#include "steps.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 512;
constexpr unsigned pipeline_count = 2;  // while one copies, the other reduces

// A stream and the device memory that only its work touches.
struct Pipeline {
  cudaStream_t stream;
  float* chunk;
  float* block_maxima;
  float* chunk_maximum;
  unsigned* ticket;  // not a __device__ variable, since the two streams' kernels may overlap
};

__global__ void max_of_chunk(Pipeline pipeline, size_t count) {
  float best = -INFINITY;
  for_each_grid_stride(pipeline.chunk, count,
                       [&](float value, size_t) { best = fmaxf(best, value); });
  grid_reduce(best, Max{}, -INFINITY, pipeline.block_maxima, pipeline.ticket,
              [&](float maximum) { *pipeline.chunk_maximum = maximum; });
}

Pipeline open_pipeline(size_t chunk_size, unsigned blocks, Scratch& scratch) {
  Pipeline pipeline{};
  cudaStreamCreate(&pipeline.stream);
  pipeline.chunk = scratch.take<float>(chunk_size);
  pipeline.block_maxima = scratch.take<float>(blocks);
  pipeline.chunk_maximum = scratch.take<float>(1);
  pipeline.ticket = scratch.take<unsigned>(1);
  cudaMemsetAsync(pipeline.ticket, 0, sizeof(unsigned), pipeline.stream);
  return pipeline;
}

void max_in_chunks(const float* values, size_t count, size_t chunk_size, float* chunk_maxima,
                   float* maximum, Scratch scratch) {
  const size_t chunks = ceil_div(count, chunk_size);
  const unsigned blocks = grid_size(chunk_size, elements_per_round<float>(block_size),
                                    resident_blocks(max_of_chunk, block_size));
  Pipeline pipelines[pipeline_count];
  for (Pipeline& pipeline : pipelines) pipeline = open_pipeline(chunk_size, blocks, scratch);

  for (size_t chunk = 0; chunk < chunks; ++chunk) {
    const Pipeline& pipeline = pipelines[chunk % pipeline_count];
    const size_t first = chunk * chunk_size;
    const size_t size = chunk + 1 < chunks ? chunk_size : count - first;
    cudaMemcpyAsync(pipeline.chunk, values + first, size * sizeof(float), cudaMemcpyHostToDevice,
                    pipeline.stream);
    max_of_chunk<<<blocks, block_size, 0, pipeline.stream>>>(pipeline, size);
    cudaMemcpyAsync(chunk_maxima + chunk, pipeline.chunk_maximum, sizeof(float),
                    cudaMemcpyDeviceToHost, pipeline.stream);
  }
  // So far the work is only queued. The maxima are in host memory once the streams have drained.
  for (const Pipeline& pipeline : pipelines) cudaStreamSynchronize(pipeline.stream);

  *maximum = -INFINITY;
  for (size_t chunk = 0; chunk < chunks; ++chunk) *maximum = fmaxf(*maximum, chunk_maxima[chunk]);
  for (const Pipeline& pipeline : pipelines) cudaStreamDestroy(pipeline.stream);
}
