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
  __shared__ float result;
  value = block_reduce(value, combine, identity);
  if (threadIdx.x == 0) result = value;
  __syncthreads();  // thread 0 has stored the result before the others read it
  return result;    // the barrier inside the next block_reduce protects it from the next store
}

// Launch it with a block of threads_for(columns) for each row.
static __global__ void softmax_of_row(const float* scores, size_t columns, float* weights) {
  scores += blockIdx.x * columns;
  weights += blockIdx.x * columns;

  float maximum = -FLT_MAX;  // not -INFINITY: a masked score minus that would be NaN
  for (size_t column = threadIdx.x; column < columns; column += blockDim.x) {
    maximum = fmaxf(maximum, scores[column]);
  }
  maximum = block_reduce_for_all(maximum, Max{}, -FLT_MAX);

  float sum = 0;
  for (size_t column = threadIdx.x; column < columns; column += blockDim.x) {
    sum += expf(scores[column] - maximum);
  }
  sum = block_reduce_for_all(sum, Sum{}, 0.0f);

  const float factor = sum == 0 ? 0 : 1 / sum;  // the sum is 0 only if the whole row is masked
  for (size_t column = threadIdx.x; column < columns; column += blockDim.x) {
    weights[column] = expf(scores[column] - maximum) * factor;
  }
}

void softmax_three_passes(const float* scores, size_t rows, size_t columns, float* weights,
                          cudaStream_t stream) {
  if (rows == 0) return;
  softmax_of_row<<<rows, threads_for(columns), 0, stream>>>(scores, columns, weights);
}
