// Step 3: a 2-D grid on an image.
// Steps 1 and 2 numbered their threads along a line. Here each thread has a column and a row.
#include "steps.hpp"

__global__ void flip_pixels(const float* image, unsigned width, unsigned height, float* flipped) {
  // TODO: find this thread's column and row. If the image has that pixel, copy it to its new row.
}

void flip_image(const float* image, unsigned width, unsigned height, float* flipped) {
  // TODO: launch flip_pixels with a thread for each pixel. Either side may be 0.
}
