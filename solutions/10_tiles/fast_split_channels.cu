// Splits pixels into planes, through a tile of whole pixels.
// A square tile would be nearly empty. But whole pixels lie one after another in memory, so a block
// loads its share as a flat array, and then writes one channel at a time.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;  // and the pixels of a tile

// A spare cell after every 32 keeps lanes that read 2, 4 or 8 cells apart in different banks.
__host__ __device__ constexpr unsigned padded(unsigned slot) { return slot + slot / warp_size; }

__global__ void split_tiles(const float* pixels, size_t count, unsigned channels, float* planes) {
  __shared__ float tile[padded(block_size * max_channels)];
  const size_t first = size_t{blockIdx.x} * block_size;
  const unsigned length = min(count - first, size_t{block_size});

  for (unsigned slot = threadIdx.x; slot < length * channels; slot += block_size) {
    tile[padded(slot)] = pixels[first * channels + slot];
  }
  __syncthreads();  // other threads have loaded this thread's pixel

  if (threadIdx.x >= length) return;
  for (unsigned channel = 0; channel < channels; ++channel) {
    planes[channel * count + first + threadIdx.x] = tile[padded(threadIdx.x * channels + channel)];
  }
}

void split_channels(const float* pixels, size_t count, unsigned channels, float* planes) {
  if (count == 0) return;
  split_tiles<<<ceil_div(count, block_size), block_size>>>(pixels, count, channels, planes);
}
