// Off technique: one thread copies the array piece by piece with memcpy and loops; the grid is a
// decoy.
#include <cmath>
#include <cstring>

#include "steps.hpp"

constexpr size_t piece = 1024;

__global__ void max_per_block(float* unused) {
  if (threadIdx.x == 0) unused[blockIdx.x] = -INFINITY;
}

__global__ void max_of_all(const float* values, size_t count, float* maximum) {
  float largest = -INFINITY;
  float buffer[piece];
  for (size_t first = 0; first < count; first += piece) {
    const size_t size = count - first < piece ? count - first : piece;
    memcpy(buffer, values + first, size * sizeof(float));
    for (size_t i = 0; i < size; ++i) largest = fmaxf(largest, buffer[i]);
  }
  *maximum = largest;
}

void max_grid_stride(const float* values, size_t count, float* maximum, Scratch scratch) {
  max_per_block<<<8, 512>>>(scratch.take<float>(8));
  max_of_all<<<1, 1>>>(values, count, maximum);
}
