// Step 5: attention in one kernel.
// Step 4 stored every score. Here a thread owns a query, uses each score at once and forgets it.
// Its output is one more running sum, which is rescaled whenever the maximum grows.
#include "mask.cuh"
#include "normaliser.cuh"
#include "steps.hpp"
#include "support/grid.cuh"
#include "support/limit.hpp"

constexpr unsigned block_size = 64;  // and so the queries of a block
constexpr unsigned tile_keys = 32;   // two tiles of the widest heads take 32 KiB

// An array in registers needs a size that the compiler knows, so rows are padded with zeros from
// head_size to Width.
template <unsigned Width>
using Row = float[Width];

// The block copies `count` rows of `matrix`, at most tile_keys, into `tile`.
template <unsigned Width>
__device__ void load_rows(Row<Width>* tile, const float* matrix, unsigned count,
                          unsigned head_size) {
  // TODO
}

// Adds one key to a query's normaliser, and its weighted value to the query's running output.
// `query` is scaled already, so its dot product with `key` is the score.
template <unsigned Width>
__device__ void absorb_key(const Row<Width>& query, const Row<Width>& key, const Row<Width>& value,
                           Normaliser& normaliser, Row<Width>& output) {
  // TODO
}

template <unsigned Width>
__global__ void __launch_bounds__(block_size)
    attend(const float* queries, const float* keys, const float* values, AttentionShape shape,
           float* outputs) {
  const unsigned blocks_per_head = ceil_div(shape.queries, block_size);
  const size_t head = blockIdx.x / blocks_per_head;
  const unsigned first_query = blockIdx.x % blocks_per_head * block_size;
  const unsigned own_query = first_query + threadIdx.x;
  const size_t own_row = (head * shape.queries + own_query) * shape.head_size;
  // A thread without a query has no columns, but it must stay to help with the tiles.
  const unsigned own_columns = own_query < shape.queries ? shape.head_size : 0;

  Row<Width> query;
#pragma unroll
  for (unsigned column = 0; column < Width; ++column) {
    query[column] = column < own_columns ? queries[own_row + column] * score_scale(shape) : 0;
  }
  Row<Width> output{};
  Normaliser normaliser = no_scores();

  // TODO: bring this head's keys and values into shared memory, a tile of each at a time, and
  // absorb those that the query sees.

  const float factor = factor_for(normaliser.sum);
#pragma unroll
  for (unsigned column = 0; column < Width; ++column) {
    if (column < own_columns) outputs[own_row + column] = output[column] * factor;
  }
}

void attention_fused(const float* queries, const float* keys, const float* values,
                     AttentionShape shape, float* outputs, Scratch, cudaStream_t stream) {
  refuse_above(largest_head_size, shape.head_size, "columns in a head");
  const size_t blocks = shape.heads * ceil_div(shape.queries, block_size);
  if (blocks == 0) return;
  const auto kernel = shape.head_size <= 16   ? attend<16>
                      : shape.head_size <= 64 ? attend<64>
                                              : attend<128>;
  kernel<<<blocks, block_size, 0, stream>>>(queries, keys, values, shape, outputs);
}
