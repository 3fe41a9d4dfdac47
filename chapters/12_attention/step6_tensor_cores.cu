// Step 6: attention on tensor cores.
// Step 5 gave a query to a thread. Here a warp takes a band of queries and 64 keys at a time, so
// that both sums of products become matrix products. The next tiles arrive while these are used.
#include "copy_tile.cuh"
#include "products.cuh"
#include "steps.hpp"
#include "support/limit.hpp"
#include "tile_softmax.cuh"

// With 32 queries, each fragment of keys or values that a warp loads serves two products. Wider
// heads need those registers for their outputs.
template <unsigned Width>
constexpr unsigned warp_queries = Width <= 64 ? 32 : 16;
template <unsigned Width>
constexpr unsigned block_queries = warps_per_block * warp_queries<Width>;

// While one warp is busy with its softmax, the others keep the tensor cores fed. Three blocks leave
// a thread 168 registers. Of the wider tiles, shared memory has room for only two blocks.
template <unsigned Width>
constexpr unsigned blocks_per_multiprocessor = Width <= 64 ? 3 : 2;

template <unsigned Width>
struct Tiles {
  Tile<block_queries<Width>, Width> queries;
  Tile<tile_keys, Width> keys[2];  // one is in use while the other fills
  Tile<tile_keys, Width> values[2];
};

// Writes one of the lane's own rows, times `factor`, to the `head_size` halves at `output`.
template <unsigned Rows, unsigned Width>
__device__ void store_row(const WarpMatrix<Rows, Width>& sums, unsigned row, float factor,
                          unsigned head_size, half* output) {
  // TODO
}

template <unsigned Width>
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor<Width>)
    attend_by_warps(const half* queries, const half* keys, const half* values, AttentionShape shape,
                    half* outputs) {
  extern __shared__ uint4 shared_memory[];
  Tiles<Width>& tiles = *reinterpret_cast<Tiles<Width>*>(shared_memory);

  // Under a causal mask the last queries have the most work, so their blocks start first.
  const unsigned blocks_per_head = ceil_div(shape.queries, block_queries<Width>);
  const size_t head = blockIdx.x / blocks_per_head;
  const unsigned block_first =
      (blocks_per_head - 1 - blockIdx.x % blocks_per_head) * block_queries<Width>;
  const unsigned warp_offset = threadIdx.x / warp_size * warp_queries<Width>;
  const unsigned warp_first = block_first + warp_offset;

  // Starts to copy this head's rows of a matrix that has `rows` in each head, from row `first` on.
  const auto start = [&](auto& tile, const half* matrix, unsigned rows, unsigned first) {
    start_tile_copy(tile, matrix + (head * rows + first) * shape.head_size, rows - first,
                    shape.head_size);
  };

  using Sums = WarpMatrix<warp_queries<Width>, Width>;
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

template <unsigned Width>
void launch_attention(const half* queries, const half* keys, const half* values,
                      AttentionShape shape, half* outputs, cudaStream_t stream) {
  const size_t blocks = shape.heads * ceil_div(shape.queries, block_queries<Width>);
  if (blocks == 0) return;
  // A kernel gets more than 48 KiB of shared memory only if it asks.
  cudaFuncSetAttribute(attend_by_warps<Width>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       sizeof(Tiles<Width>));
  attend_by_warps<Width>
      <<<blocks, block_size, sizeof(Tiles<Width>), stream>>>(queries, keys, values, shape, outputs);
}

void attention_tensor_cores(const half* queries, const half* keys, const half* values,
                            AttentionShape shape, half* outputs, cudaStream_t stream) {
  refuse_above(largest_head_size, shape.head_size, "columns in a head");
  const auto launch = shape.head_size <= 64 ? launch_attention<64> : launch_attention<128>;
  launch(queries, keys, values, shape, outputs, stream);
}
