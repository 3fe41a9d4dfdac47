// Step 6: attention on tensor cores.
// Step 5 gave a query to a thread. Here a warp takes a band of queries and 64 keys at a time, so
// that both sums of products become matrix products. The next tiles arrive while these are used.
#include "copy_tile.cuh"
#include "products.cuh"
#include "steps.hpp"
#include "support/limit.hpp"
#include "tile_softmax.cuh"

// While one warp is busy with its softmax, the others keep the tensor cores fed. Three blocks leave
// a thread 168 registers, and the outputs of wider heads need more.
template <unsigned Width>
constexpr unsigned blocks_per_multiprocessor = Width <= 64 ? 3 : 2;

template <unsigned WarpQueries, unsigned Width>
struct Tiles {
  Tile<warps_per_block * WarpQueries, Width> queries;
  Tile<tile_keys, Width> keys[2];  // one is in use while the other fills
  Tile<tile_keys, Width> values[2];
};

// Writes one of the lane's own rows, times `factor`, to the `head_size` halves at `output`.
template <unsigned Rows, unsigned Width>
__device__ void store_row(const WarpMatrix<Rows, Width>& sums, unsigned row, float factor,
                          unsigned head_size, half* output) {
  // TODO
}

template <unsigned WarpQueries, unsigned Width>
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor<Width>)
    attend_by_warps(const half* queries, const half* keys, const half* values, AttentionShape shape,
                    half* outputs) {
  extern __shared__ uint4 shared_memory[];
  auto& tiles = *reinterpret_cast<Tiles<WarpQueries, Width>*>(shared_memory);
  constexpr unsigned block_queries = warps_per_block * WarpQueries;

  // Under a causal mask the last queries have the most work, so their blocks start first.
  const unsigned blocks_per_head = ceil_div(shape.queries, block_queries);
  const size_t head = blockIdx.x / blocks_per_head;
  const unsigned block_first = (blocks_per_head - 1 - blockIdx.x % blocks_per_head) * block_queries;
  const unsigned warp_offset = threadIdx.x / warp_size * WarpQueries;
  const unsigned warp_first = block_first + warp_offset;

  // Starts to copy this head's rows of a matrix that has `rows` in each head, from row `first` on.
  const auto start = [&](auto& tile, const half* matrix, unsigned rows, unsigned first) {
    start_tile_copy(tile, matrix + (head * rows + first) * shape.head_size, rows - first,
                    shape.head_size);
  };

  using Sums = WarpMatrix<WarpQueries, Width>;
  Sums sums{};
  Normaliser normalisers[Sums::own_rows];
  for (Normaliser& normaliser : normalisers) normaliser = no_scores();

  start(tiles.queries, queries, shape.queries, block_first);
  start(tiles.keys[0], keys, shape.keys, 0);
  start(tiles.values[0], values, shape.keys, 0);
  finish_tile_copies();

  // TODO: walk the tiles of keys that any query of the block sees. The warp's queries begin at
  // tiles.queries.cells[warp_offset], and the first of them is query `warp_first` of the head.

#pragma unroll
  for (unsigned row = 0; row < Sums::own_rows; ++row) {
    const float factor = final_factor(normalisers[row]);  // it shuffles, so all lanes call it
    const unsigned query = warp_first + matrix_row(row);
    if (query < shape.queries) {
      store_row(sums, row, factor, shape.head_size,
                outputs + (head * shape.queries + query) * shape.head_size);
    }
  }
}

size_t block_count(AttentionShape shape, unsigned warp_queries) {
  return shape.heads * ceil_div(shape.queries, size_t{warps_per_block} * warp_queries);
}

template <unsigned WarpQueries, unsigned Width>
void launch_attention(const half* queries, const half* keys, const half* values,
                      AttentionShape shape, half* outputs, cudaStream_t stream) {
  const auto kernel = attend_by_warps<WarpQueries, Width>;
  // A kernel gets more than 48 KiB of shared memory only if it asks.
  constexpr unsigned shared_bytes = sizeof(Tiles<WarpQueries, Width>);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  kernel<<<block_count(shape, WarpQueries), block_size, shared_bytes, stream>>>(
      queries, keys, values, shape, outputs);
}

// With 32 queries, each fragment of keys or values that a warp loads serves two products. With 16
// there are twice as many blocks, which is better if some multiprocessors would have none.
auto launch_for(AttentionShape shape) {
  if (block_count(shape, 32) < multiprocessor_count()) {
    return shape.head_size <= 64 ? launch_attention<16, 64> : launch_attention<16, 128>;
  }
  if (shape.head_size <= 32) return launch_attention<32, 32>;
  if (shape.head_size <= 64) return launch_attention<32, 64>;
  if (shape.head_size <= 96) return launch_attention<32, 96>;
  // These tiles take 102 KiB, and an RTX 30 or 40 allows a block only 99.
  const bool fits =
      sizeof(Tiles<32, 128>) <= device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  return fits ? launch_attention<32, 128> : launch_attention<16, 128>;
}

void attention_tensor_cores(const half* queries, const half* keys, const half* values,
                            AttentionShape shape, half* outputs, cudaStream_t stream) {
  refuse_above(largest_head_size, shape.head_size, "columns in a head");
  if (shape.heads == 0 || shape.queries == 0) return;
  launch_for(shape)(queries, keys, values, shape, outputs, stream);
}
