// Step 4: a grid-stride loop with 16-byte loads.
// Step 3 paid for a whole tree per 256 values. Here the grid is only as large as the GPU, each
// thread first reduces its share of the array in a register, and the tree runs once per block.
#include <cmath>

#include "steps.hpp"
#include "support/alignment.cuh"
#include "support/early_launch.cuh"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;  // a larger tree would show in a short array's time
constexpr unsigned floats_per_vector = 4;
constexpr unsigned loads_in_flight = 4;  // memory is slow to answer, so ask for much at once

__device__ float max_of_vector(float4 vector) {
  return fmaxf(fmaxf(vector.x, vector.y), fmaxf(vector.z, vector.w));
}

// The largest value in this thread's share of the array.
__device__ float max_of_share(const float* values, size_t count) {
  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;

  // A float4 must start on a 16-byte boundary, so up to three floats at each end go one by one.
  const size_t head = unaligned_head(values, count);
  const size_t vector_count = (count - head) / floats_per_vector;
  const size_t tail = head + vector_count * floats_per_vector;
  const float4* vectors = reinterpret_cast<const float4*>(values + head);
  const float4 padding = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};

  float largest = -INFINITY;
  // Taking its loads from one unbroken stretch, a block reads a little faster still.
  const size_t start = size_t{blockIdx.x} * block_size * loads_in_flight + threadIdx.x;
  for (size_t first = start; first < vector_count; first += loads_in_flight * threads) {
    float4 loaded[loads_in_flight];
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const size_t index = first + load * block_size;
      loaded[load] = index < vector_count ? vectors[index] : padding;
    }
    for (const float4 vector : loaded) largest = fmaxf(largest, max_of_vector(vector));
  }
  if (thread < head) largest = fmaxf(largest, values[thread]);
  if (tail + thread < count) largest = fmaxf(largest, values[tail + thread]);
  return largest;
}

__global__ void max_per_block(const float* values, size_t count, float* block_maxima) {
  __shared__ float tile[block_size];
  wait_for_earlier_launch();
  tile[threadIdx.x] = max_of_share(values, count);
  __syncthreads();  // the tile is full before anyone reads a neighbour's slot

  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) tile[threadIdx.x] = fmaxf(tile[threadIdx.x], tile[threadIdx.x + half]);
    __syncthreads();  // this level is written before the next one reads it
  }
  if (threadIdx.x == 0) block_maxima[blockIdx.x] = tile[0];
}

void max_grid_stride(const float* values, size_t count, float* maximum, Scratch scratch) {
  const unsigned blocks = grid_size(count, block_size * floats_per_vector * loads_in_flight,
                                    resident_blocks(max_per_block, block_size));
  if (blocks == 1) {  // on a short array, a second launch would take as long as the first
    max_per_block<<<1, block_size>>>(values, count, maximum);
    return;
  }
  float* block_maxima = scratch.take<float>(blocks);
  max_per_block<<<blocks, block_size>>>(values, count, block_maxima);
  launch_early(max_per_block, 1, block_size, block_maxima, blocks, maximum);
}
