// Step 4: a grid-stride loop.
// In step 1 the grid grew with the array. Here it is at most as large as the GPU, and each thread
// takes as many elements as that requires.
#include "steps.hpp"

// How many groups of size `group` are needed for `count` things: the quotient, rounded up.
__host__ __device__ constexpr size_t ceil_div(size_t count, size_t group) {
  return (count + group - 1) / group;
}

// How many blocks of `kernel`, with `block_size` threads each, the device runs at the same time.
template <typename Kernel>
unsigned resident_blocks(Kernel kernel, unsigned block_size) {
  int device = 0;
  int multiprocessors = 0;
  int per_multiprocessor = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_multiprocessor, kernel, block_size, 0);
  return per_multiprocessor * multiprocessors;
}

// How many blocks to launch: one for each `tile_size` elements, but at least 1 and at most `most`.
unsigned grid_size(size_t count, size_t tile_size, unsigned most) {
  const size_t tiles = ceil_div(count, tile_size);
  if (tiles == 0) return 1;
  return tiles < most ? tiles : most;
}

// It must be right for a grid of any size.
__global__ void add_in_rounds(const float* left, const float* right, size_t count, float* sums) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t index = first; index < count; index += stride) {
    sums[index] = left[index] + right[index];
  }
}

void add_grid_stride(const float* left, const float* right, size_t count, float* sums) {
  constexpr unsigned block_size = 256;
  const unsigned blocks = grid_size(count, block_size, resident_blocks(add_in_rounds, block_size));
  add_in_rounds<<<blocks, block_size>>>(left, right, count, sums);
}
