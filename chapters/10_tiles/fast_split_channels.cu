// Splits pixels into planes: all reds, then all greens, and so on.
// TODO: the answers are right. Bring the cost within the budget, in any way you like.
#include "exercises.hpp"
#include "support/grid.cuh"

constexpr unsigned block_size = 256;

__global__ void split_pixels(const float* pixels, size_t count, unsigned channels, float* planes) {
  const size_t pixel = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (pixel >= count) return;
  for (unsigned channel = 0; channel < channels; ++channel) {
    planes[channel * count + pixel] = pixels[pixel * channels + channel];
  }
}

void split_channels(const float* pixels, size_t count, unsigned channels, float* planes) {
  if (count == 0) return;
  split_pixels<<<ceil_div(count, block_size), block_size>>>(pixels, count, channels, planes);
}
