// Steps 2 and 3 with nothing of the given code: a block keeps the start of its row in shared
// memory, and sums in double.
#include <cmath>

#include "steps.hpp"

constexpr unsigned kept = 8192;

struct KeptRow {
  const float* source;
  float* start;

  __device__ float fetch(size_t column) const {
    const float value = source[column];
    if (column < kept) start[column] = value;
    return value;
  }
  __device__ float again(size_t column) const {
    return column < kept ? start[column] : source[column];
  }
};

template <typename Combine>
__device__ double for_all(double value, Combine combine) {
  __shared__ double tree[256];
  tree[threadIdx.x] = value;
  for (unsigned distance = blockDim.x / 2; distance > 0; distance /= 2) {
    __syncthreads();
    if (threadIdx.x < distance)
      tree[threadIdx.x] = combine(tree[threadIdx.x], tree[threadIdx.x + distance]);
  }
  __syncthreads();
  value = tree[0];
  __syncthreads();
  return value;
}

__device__ double add(double left, double right) { return left + right; }

__global__ void weigh(const float* scores, size_t columns, float* weights) {
  __shared__ float start[kept];
  const KeptRow row = {scores + blockIdx.x * columns, start};
  double own_peak = -1e300;
  double total = 0;
  for (size_t column = threadIdx.x; column < columns; column += blockDim.x) {
    const double score = row.fetch(column);
    const double raised = fmax(own_peak, score);
    total = total * exp(own_peak - raised) + exp(score - raised);
    own_peak = raised;
  }
  const double peak =
      for_all(own_peak, [](double left, double right) { return fmax(left, right); });
  total = for_all(total * exp(own_peak - peak), add);
  for (size_t column = threadIdx.x; column < columns; column += blockDim.x) {
    weights[blockIdx.x * columns + column] = total == 0 ? 0 : exp(row.again(column) - peak) / total;
  }
}

__global__ void standardise(const float* matrix, size_t columns, const float* gains,
                            const float* biases, float epsilon, float* results) {
  __shared__ float start[kept];
  const KeptRow row = {matrix + blockIdx.x * columns, start};
  double first_moment = 0;
  double second_moment = 0;
  for (size_t column = threadIdx.x; column < columns; column += blockDim.x) {
    const double value = row.fetch(column);
    first_moment += value / columns;
    second_moment += value * value / columns;
  }
  const double centre = for_all(first_moment, add);
  const double spread = sqrt(for_all(second_moment, add) - centre * centre + epsilon);
  for (size_t column = threadIdx.x; column < columns; column += blockDim.x) {
    results[blockIdx.x * columns + column] =
        (row.again(column) - centre) / spread * gains[column] + biases[column];
  }
}

static unsigned block_for(size_t columns) { return columns < 512 ? 32 : 256; }

void softmax_online(const float* scores, size_t rows, size_t columns, float* weights,
                    cudaStream_t stream) {
  if (rows > 0) weigh<<<rows, block_for(columns), 0, stream>>>(scores, columns, weights);
}

void layer_norm(const float* matrix, size_t rows, size_t columns, const float* gains,
                const float* biases, float epsilon, float* normalised, cudaStream_t stream) {
  if (rows == 0) return;
  standardise<<<rows, block_for(columns), 0, stream>>>(matrix, columns, gains, biases, epsilon,
                                                       normalised);
}
