// Step 1: warp and block reduction with shuffles.
// Chapter 1's tree went through shared memory and a barrier at every level. The lanes of a warp can
// read each other's registers, so a block needs shared memory and a barrier only once.
#include <cmath>

#include "steps.hpp"
#include "support/grid.cuh"
#include "support/grid_stride.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 512;

// All 32 lanes must call it. Lane 0 gets the result.
template <typename Combine>
__device__ float warp_reduce(float value, Combine combine) {
  // TODO: combine the values of all 32 lanes, without touching memory.
  return value;
}

// All threads of the block must call it. Thread 0 gets the result.
template <typename Combine>
__device__ float block_reduce(float value, Combine combine, float identity) {
  constexpr unsigned warps = block_size / warp_size;
  __shared__ float warp_results[warps];
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned warp = threadIdx.x / warp_size;

  // TODO: reduce each warp, and pass its result on through warp_results.

  // TODO: let one warp reduce those results. There are fewer of them than it has lanes.
  return value;
}

template <typename Combine>
__global__ void reduce_per_block(const float* values, size_t count, Combine combine, float identity,
                                 float* block_results) {
  float result = identity;
  for_each_grid_stride(values, count,
                       [&](float value, size_t) { result = combine(result, value); });
  result = block_reduce(result, combine, identity);
  if (threadIdx.x == 0) block_results[blockIdx.x] = result;
}

template <typename Combine>
void reduce(const float* values, size_t count, Combine combine, float identity, float* result,
            Scratch scratch) {
  const unsigned blocks = grid_size(count, elements_per_round<float>(block_size),
                                    resident_blocks(reduce_per_block<Combine>, block_size));
  float* block_results = scratch.take<float>(blocks);
  reduce_per_block<<<blocks, block_size>>>(values, count, combine, identity, block_results);
  reduce_per_block<<<1, block_size>>>(block_results, blocks, combine, identity, result);
}

void reduce_shuffle(const float* values, size_t count, Operator op, float* result,
                    Scratch scratch) {
  switch (op) {
    case Operator::max: return reduce(values, count, Max{}, -INFINITY, result, scratch);
    case Operator::min: return reduce(values, count, Min{}, INFINITY, result, scratch);
    case Operator::sum: return reduce(values, count, Sum{}, 0.0f, result, scratch);
  }
}
