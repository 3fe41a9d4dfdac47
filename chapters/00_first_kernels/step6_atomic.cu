// Step 6: count with an atomic.
// So far each output had one thread that wrote it. Here all threads add to the same number.
#include "steps.hpp"
#include "support/grid.cuh"

__global__ void count_share(const float* values, size_t count, float threshold,
                            unsigned long long* total) {
  // TODO: go through this thread's values in a grid-stride loop, and count those above `threshold`.

  // TODO: add this thread's count to *total.
}

void count_above(const float* values, size_t count, float threshold, unsigned long long* total) {
  // TODO: set *total to 0, and launch count_share. grid.cuh has the three helpers of step 4.
}
