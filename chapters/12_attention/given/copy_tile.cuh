// How queries, keys and values reach shared memory.
//
// Taught in step 12.6a: copy_piece, start_tile_copy, finish_tile_copies.
#pragma once

#include <cstdint>

#include "support/async_copy.cuh"
#include "tiles.cuh"

// Fills the piece at `to` from `count` halves at `from`, and with zeros after them. `count` may be
// more than a piece, or 0. `from` is aligned only to a half.
__device__ inline void copy_piece(half* to, const half* from, unsigned count) {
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
__device__ inline void finish_tile_copies() {
  commit_copies();
  wait_for_copies<0>();
  __syncthreads();  // a thread waits only for its own copies
}
