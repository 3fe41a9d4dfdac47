// Step 1: softmax in three passes.
// A block takes a row, and reads it once for the maximum, once for the sum and once for the
// weights.
#include <cfloat>

#include "steps.hpp"
#include "support/block_reduce.cuh"
#include "support/operators.cuh"

// In a short row, a larger block would only wait at the barriers.
unsigned threads_for(size_t columns) { return columns <= 256 ? warp_size : 256; }

// block_reduce, but every thread gets the result, and one call may follow another.
template <typename Combine>
__device__ float block_reduce_for_all(float value, Combine combine, float identity) {
  // TODO
  return value;
}

// Launch it with a block of threads_for(columns) for each row.
static __global__ void softmax_of_row(const float* scores, size_t columns, float* weights) {
  scores += blockIdx.x * columns;
  weights += blockIdx.x * columns;

  // TODO: find the row's maximum, then the sum of exp(score - maximum), then write the weights.
}

void softmax_three_passes(const float* scores, size_t rows, size_t columns, float* weights,
                          cudaStream_t stream) {
  if (rows == 0) return;
  softmax_of_row<<<rows, threads_for(columns), 0, stream>>>(scores, columns, weights);
}
