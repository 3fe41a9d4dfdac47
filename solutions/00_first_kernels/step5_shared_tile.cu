// Step 5: reverse a tile through shared memory.
// So far each thread worked alone. Here one thread loads a value, and another thread stores it.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned tile_size = 256;  // a block has one tile, and a thread for each of its slots

__global__ void reverse_each_tile(const float* values, size_t count, float* reversed) {
  __shared__ float tile[tile_size];
  const size_t tile_start = size_t{blockIdx.x} * tile_size;
  const unsigned length = min(count - tile_start, size_t{tile_size});
  const unsigned slot = threadIdx.x;

  if (slot < length) tile[slot] = values[tile_start + slot];
  __syncthreads();  // no thread reads a slot before another thread has filled it

  if (slot < length) reversed[tile_start + slot] = tile[length - 1 - slot];
}

void reverse_tiles(const float* values, size_t count, float* reversed) {
  if (count == 0) return;  // a launch of no blocks is an error
  reverse_each_tile<<<ceil_div(count, tile_size), tile_size>>>(values, count, reversed);
}
