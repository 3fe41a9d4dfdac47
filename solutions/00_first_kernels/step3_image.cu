// Step 3: a 2-D grid on an image.
// Steps 1 and 2 numbered their threads along a line. Here each thread has a column and a row.
#include "steps.hpp"

__global__ void flip_pixels(const float* image, unsigned width, unsigned height, float* flipped) {
  const unsigned column = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= width || row >= height) return;  // blocks stick out on the right and at the bottom

  const unsigned new_row = height - 1 - row;
  flipped[size_t{new_row} * width + column] = image[size_t{row} * width + column];
}

void flip_image(const float* image, unsigned width, unsigned height, float* flipped) {
  if (width == 0 || height == 0) return;  // a launch of no blocks is an error
  const dim3 block(32, 8);  // 32 wide, so that a warp reads one unbroken piece of a row
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  flip_pixels<<<grid, block>>>(image, width, height, flipped);
}
