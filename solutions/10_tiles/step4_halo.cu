// Step 4: a stencil with a halo.
// A transpose uses each value once. An average uses it 2 * radius + 1 times, so a block loads its
// tile and the values on both sides of it, the halo, only once.
#include "steps.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned tile_size = 4 * block_size;  // the longer the tile, the less the halo matters

__global__ void average_tiles(const float* values, size_t count, unsigned radius, float* averages) {
  extern __shared__ float window[];  // the left halo, the tile, and the right halo
  const size_t first = size_t{blockIdx.x} * tile_size;
  const unsigned length = min(count - first, size_t{tile_size});

  for (unsigned slot = threadIdx.x; slot < length + 2 * radius; slot += block_size) {
    const size_t index = first + slot - radius;  // before the array, it wraps to a huge number
    window[slot] = index < count ? values[index] : 0;
  }
  __syncthreads();  // the halo and the neighbours' values come from other threads

  for (unsigned slot = threadIdx.x; slot < length; slot += block_size) {
    float sum = 0;
    for (unsigned step = 0; step <= 2 * radius; ++step) sum += window[slot + step];
    averages[first + slot] = sum / (2 * radius + 1);
  }
}

void moving_average(const float* values, size_t count, unsigned radius, float* averages) {
  if (count == 0) return;
  const size_t shared_bytes = (tile_size + 2 * radius) * sizeof(float);
  average_tiles<<<ceil_div(count, tile_size), block_size, shared_bytes>>>(values, count, radius,
                                                                          averages);
}
