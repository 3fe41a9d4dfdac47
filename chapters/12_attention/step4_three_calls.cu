// Step 4: attention as three calls.
// This is the definition, line by line: all scores, the softmax of each row, the weighted sums.
// The scores and the weights are whole matrices in device memory.
#include "mask.cuh"
#include "softmax.cuh"
#include "steps.hpp"
#include "support/limit.hpp"

constexpr unsigned block_size = 128;

// A thread for each of the `count` scores. A row of scores belongs to one query of one head.
__global__ void score_each_pair(const float* queries, const float* keys, AttentionShape shape,
                                size_t count, float* scores) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index >= count) return;
  // TODO: find this score's head, query and key. A key that the query does not see is masked.
}

// A thread for each of the `count` floats of the outputs.
__global__ void weigh_values(const float* weights, const float* values, AttentionShape shape,
                             size_t count, float* outputs) {
  const size_t index = size_t{blockIdx.x} * block_size + threadIdx.x;
  if (index >= count) return;
  // TODO: multiply one row of the weights with one column of its head's values.
}

void attention_three_calls(const float* queries, const float* keys, const float* values,
                           AttentionShape shape, float* outputs, Scratch scratch,
                           cudaStream_t stream) {
  refuse_above(largest_head_size, shape.head_size, "columns in a head");
  const size_t rows = size_t{shape.heads} * shape.queries;
  const size_t score_count = rows * shape.keys;
  const size_t output_count = rows * shape.head_size;
  if (output_count == 0) return;

  float* scores = scratch.take<float>(score_count);
  float* weights = scratch.take<float>(score_count);
  if (score_count > 0) {
    score_each_pair<<<ceil_div(score_count, block_size), block_size, 0, stream>>>(
        queries, keys, shape, score_count, scores);
    softmax_of_row<<<rows, threads_for(shape.keys), 0, stream>>>(scores, shape.keys, weights);
  }
  weigh_values<<<ceil_div(output_count, block_size), block_size, 0, stream>>>(
      weights, values, shape, output_count, outputs);
}
