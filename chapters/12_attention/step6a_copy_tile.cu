// Step 6a: from any matrix to a full tile.
// The tensor cores want whole tiles with aligned rows. So all that is ragged or misaligned is dealt
// with here, on the way into shared memory, and the products that follow need no guards.
#include <cstdint>

#include "parts.hpp"
#include "support/async_copy.cuh"
#include "tiles.cuh"

// Fills the piece at `to` from `count` halves at `from`, and with zeros after them. `count` may be
// more than a piece, or 0. `from` is aligned only to a half.
__device__ void copy_piece(half* to, const half* from, unsigned count) {
  // TODO
}

// The block starts to fill the tile from a matrix of `rows` x `head_size`, and with zeros where
// that has no cell. `rows` may be more than the tile has, or 0.
template <unsigned Rows, unsigned Width>
__device__ void start_tile_copy(Tile<Rows, Width>& tile, const half* matrix, unsigned rows,
                                unsigned head_size) {
  // TODO: share the tile's pieces out among the block's threads.
}

// After it, every copy that the block has started is complete, and every thread has finished with
// what it read before.
__device__ void finish_tile_copies() {
  // TODO
}

// The rest is given. It copies a tile, and writes out what arrived.

template <unsigned Width>
__global__ void pad_in_block(const half* matrix, unsigned rows, unsigned head_size, half* padded) {
  __shared__ Tile<tile_keys, Width> tile;
  start_tile_copy(tile, matrix, rows, head_size);
  finish_tile_copies();
  for (unsigned cell = threadIdx.x; cell < tile_keys * Width; cell += block_size) {
    padded[cell] = tile.cells[cell / Width][cell % Width];
  }
}

template <unsigned Width>
void pad_through_tile(const half* matrix, unsigned rows, unsigned head_size, half* padded) {
  pad_in_block<Width><<<1, block_size>>>(matrix, rows, head_size, padded);
}

template void pad_through_tile<64>(const half*, unsigned, unsigned, half*);
template void pad_through_tile<96>(const half*, unsigned, unsigned, half*);
template void pad_through_tile<128>(const half*, unsigned, unsigned, half*);
