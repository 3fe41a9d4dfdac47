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
  if (count == 0) {
    *reinterpret_cast<uint4*>(to) = {};
  } else if (count >= piece_size && reinterpret_cast<uintptr_t>(from) % 16 == 0) {
    start_copy(to, from);
  } else {
#pragma unroll 1
    for (unsigned item = 0; item < piece_size; ++item)
      to[item] = item < count ? from[item] : half(0.0f);
  }
}

// The block starts to fill the tile from a matrix of `rows` x `head_size`, and with zeros where
// that has no cell. `rows` may be more than the tile has, or 0.
template <unsigned Rows, unsigned Width>
__device__ void start_tile_copy(Tile<Rows, Width>& tile, const half* matrix, unsigned rows,
                                unsigned head_size) {
  constexpr unsigned threads_per_row = Tile<Rows, Width>::threads_per_row;
  constexpr unsigned rows_per_round = block_size / threads_per_row;
  const unsigned first_row = threadIdx.x / threads_per_row;
  const unsigned column = threadIdx.x % threads_per_row * piece_size;
  if (column >= Width) return;

  // Nearly all tiles have all of their rows, and only whole pieces. They need no test for each
  // piece.
  if (rows >= Rows && head_size % piece_size == 0 &&
      reinterpret_cast<uintptr_t>(matrix) % 16 == 0) {
    const half* first = matrix + first_row * head_size + column;
#pragma unroll
    for (unsigned row = 0; row < Rows; row += rows_per_round) {
      start_copy(&tile.cells[first_row + row][column], first + row * head_size, column < head_size);
    }
    return;
  }
#pragma unroll 1
  for (unsigned row = first_row; row < Rows; row += rows_per_round) {
    const unsigned count = row < rows && column < head_size ? head_size - column : 0;
    copy_piece(&tile.cells[row][column], matrix + row * head_size + column, count);
  }
}

// After it, every copy that the block has started is complete, and every thread has finished with
// what it read before.
__device__ void finish_tile_copies() {
  commit_copies();
  wait_for_copies<0>();
  __syncthreads();  // a thread waits only for its own copies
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
