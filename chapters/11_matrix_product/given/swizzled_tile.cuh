// A tile of halves in shared memory that ldmatrix reads without bank conflicts.
//
// Taught in step 11.6c: swizzled, start_tile, row_for_lane.
#pragma once

#include <cuda_fp16.h>

#include "matrix.cuh"
#include "support/async_copy.cuh"

constexpr unsigned chunk = 8;  // halves in 16 bytes

// `columns` is a multiple of 64, so that each row begins in bank 0.
template <unsigned rows, unsigned columns>
struct alignas(128) SwizzledTile {
  half cells[rows][columns];
};

// Where a row keeps the chunk that begins at `column`. The order repeats every 8 rows.
__device__ inline unsigned swizzled(unsigned row, unsigned column) {
  return column ^ (row % 8 * chunk);
}

// The block's `threads` threads start to copy the cells from `first` on, with zeros for those
// outside. The matrix has aligned rows. Neighbouring threads take neighbouring chunks.
template <unsigned threads, unsigned rows, unsigned columns>
__device__ void start_tile(SwizzledTile<rows, columns>& tile, Matrix<const half> matrix,
                           Corner first) {
  constexpr unsigned threads_per_row = columns / chunk;
  const unsigned own_row = threadIdx.x / threads_per_row;
  const unsigned column = threadIdx.x % threads_per_row * chunk;
  const half* own_chunk = address_of(matrix, first.row + own_row, first.column + column);
#pragma unroll
  for (unsigned down = 0; down < rows; down += threads / threads_per_row) {
    const unsigned row = own_row + down;
    start_copy(&tile.cells[row][swizzled(row, column)], own_chunk + size_t{down} * matrix.columns,
               contains(matrix, first.row + row, first.column + column));
  }
}

// The address that this lane passes to load_squares, for the 16 x 16 cells from `row` and `column`
// on, which are multiples of 16. The squares come in the order of load_a and load_b.
template <unsigned rows, unsigned columns>
__device__ const half* row_for_lane(const SwizzledTile<rows, columns>& tile, unsigned row,
                                    unsigned column) {
  const unsigned lane = threadIdx.x % warp_size;
  return &tile.cells[row + lane % 16][swizzled(lane, column + lane / 16 * chunk)];
}
