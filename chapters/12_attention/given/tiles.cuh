// The sizes and the storage of attention on tensor cores.
//
// No step teaches this: it only gives names to the fragments of step 11.6a.
#pragma once

#include <bit>

#include "support/tensor_core.cuh"

constexpr unsigned warps_per_block = 4;
constexpr unsigned block_size = warps_per_block * warp_size;
constexpr unsigned tile_keys = 64;

// The halves in 16 bytes. An asynchronous copy moves one such piece, and ldmatrix reads one per
// lane.
constexpr unsigned piece_size = 8;

// Rows of a matrix in shared memory, padded with zeros from head_size to Width. With one more piece
// in each row, the eight rows of a square lie in different banks.
template <unsigned Rows, unsigned Width>
struct alignas(16) Tile {
  static constexpr unsigned stride = Width + piece_size;
  // The threads that fill one row. A power of two divides the block, so a few may have no piece.
  static constexpr unsigned threads_per_row = std::bit_ceil(Width / piece_size);
  half cells[Rows][stride];
};

// A matrix of floats that is spread over the registers of a warp. The four lanes of a quad share
// each row, so a lane has cells in an eighth of the rows and in a quarter of the columns.
template <unsigned Rows, unsigned Columns>
struct WarpMatrix {
  static constexpr unsigned own_rows = Rows / 8;
  static constexpr unsigned own_columns = Columns / 4;
  FragmentSums fragments[Rows / mma_rows][Columns / mma_columns];
};

constexpr unsigned quad_size = 4;

// A lane's own cell: `row` is below own_rows, and `column` below own_columns. Unroll the loops over
// both, or the matrix cannot stay in registers.
template <typename Matrix>
__device__ auto& own_cell(Matrix& matrix, unsigned row, unsigned column) {
  return matrix.fragments[row / 2][column / 2].values[row % 2 * 2 + column % 2];
}

// Where that cell lies in the whole matrix.
__device__ inline unsigned matrix_row(unsigned row) { return row * 8 + sum_row(0); }
__device__ inline unsigned matrix_column(unsigned column) {
  return column / 2 * mma_columns + sum_column(column % 2);
}

// Rounds two floats to halves, and puts them into one register as a fragment needs them.
__device__ inline unsigned pack_halves(float first, float second) {
  const half2 pair = __floats2half2_rn(first, second);
  return *reinterpret_cast<const unsigned*>(&pair);
}

// 2^x in one instruction. exp2f takes three more, for results below 2^-126, which here become 0.
__device__ inline float fast_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}
