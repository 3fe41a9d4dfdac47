// Step 4: one fused kernel.
// Step 3's iterators hid a loop. Here it is in the open: select, test and add in registers, then
// finish in the same launch. Nothing is allocated, and the host does not wait for the answer.
#include "selection.cuh"
#include "steps.hpp"
#include "support/grid_stride.cuh"
#include "support/last_block.cuh"
#include "support/operators.cuh"

constexpr unsigned block_size = 512;
constexpr unsigned loads_in_flight = 8;  // narrow loads keep the memory busy only in numbers

__device__ unsigned tickets_drawn = 0;

// This thread's share of the sum over first[0], first[stride], ..., `length` elements in all.
__device__ double sum_of_share(const float* first, size_t length, size_t stride, KeepAbove keep) {
  double total = 0.0;
  if (stride == 1) {  // only neighbours can share a 16-byte load
    for_each_grid_stride(first, length, [&](float value, size_t) { total += keep(value); });
    return total;
  }

  const size_t thread = size_t{blockIdx.x} * block_size + threadIdx.x;
  const size_t threads = size_t{gridDim.x} * block_size;
  for (size_t next = thread; next < length; next += loads_in_flight * threads) {
    float loaded[loads_in_flight];
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const size_t position = next + load * threads;
      loaded[load] = position < length ? first[position * stride] : 0.0f;
    }
    for (const float value : loaded) total += keep(value);
  }
  return total;
}

__global__ void sum_selected(const float* first, size_t length, size_t stride, KeepAbove keep,
                             double* block_sums, double* sum) {
  grid_reduce(sum_of_share(first, length, stride, keep), Sum{}, 0.0, block_sums, &tickets_drawn,
              [&](double total) { *sum = total; });
}

void sum_fused(const float* values, size_t count, size_t offset, size_t stride, float threshold,
               double* sum, Scratch scratch) {
  const size_t length = strided_count(count, offset, stride);
  const float* first = length > 0 ? values + offset : values;  // form no pointer past the array
  const unsigned blocks = grid_size(length, elements_per_round<float>(block_size),
                                    resident_blocks(sum_selected, block_size));
  sum_selected<<<blocks, block_size>>>(first, length, stride, KeepAbove{threshold},
                                       scratch.take<double>(blocks), sum);
}
