// A dense layer of a neural network. Each neuron has a row of weights, so this is a product with
// the transpose of the second matrix. The bias and the max are applied before the sum is stored.
#include "exercises.hpp"
#include "matrix.cuh"

constexpr unsigned patch = 16;

__global__ void apply_layer(Matrix<const float> inputs, Matrix<const float> weights,
                            const float* biases, Matrix<float> outputs) {
  __shared__ float of_samples[patch][patch];
  __shared__ float of_neurons[patch][patch + 1];  // it is read down a column
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const Corner first = corner_of_tile(outputs, patch, patch);
  const unsigned sample = first.row + y;
  const unsigned neuron = first.column + x;

  float activation = 0;
  for (unsigned done = 0; done < inputs.columns; done += patch) {
    of_samples[y][x] = cell_or_zero(inputs, sample, done + x);
    of_neurons[y][x] = cell_or_zero(weights, first.column + y, done + x);
    __syncthreads();  // both patches are full
    for (unsigned feature = 0; feature < patch; ++feature) {
      activation += of_samples[y][feature] * of_neurons[x][feature];
    }
    __syncthreads();  // nobody still reads what the next round overwrites
  }
  // Only now may a thread leave, since the others needed what it loaded.
  if (!contains(outputs, sample, neuron)) return;
  *address_of(outputs, sample, neuron) = fmaxf(activation + biases[neuron], 0);
}

void dense_layer(const float* inputs, const float* weights, const float* biases, float* outputs,
                 unsigned samples, unsigned features, unsigned neurons) {
  const size_t blocks = tile_count(samples, neurons, patch, patch);
  if (blocks == 0) return;
  apply_layer<<<blocks, dim3(patch, patch)>>>({inputs, samples, features},
                                              {weights, neurons, features}, biases,
                                              {outputs, samples, neurons});
}
