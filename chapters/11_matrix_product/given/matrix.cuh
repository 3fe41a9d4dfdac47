// A matrix that is stored row by row, and its tiles.
//
// No step teaches this: it only names the index arithmetic of a matrix.
#pragma once

#include "support/grid.cuh"

template <typename T>
struct Matrix {
  T* cells;
  unsigned rows;
  unsigned columns;
};

template <typename T>
__device__ bool contains(Matrix<T> matrix, unsigned row, unsigned column) {
  return row < matrix.rows && column < matrix.columns;
}

// A row's and a column's number fit 32 bits, but a cell's need not.
template <typename T>
__device__ T* address_of(Matrix<T> matrix, unsigned row, unsigned column) {
  return matrix.cells + size_t{row} * matrix.columns + column;
}

template <typename T>
__device__ T cell_or_zero(Matrix<const T> matrix, unsigned row, unsigned column) {
  return contains(matrix, row, column) ? *address_of(matrix, row, column) : T{};
}

// The grids have one dimension, and a block for each tile. A grid's y would end at 65,535.
inline size_t tile_count(unsigned rows, unsigned columns, unsigned tile_rows,
                         unsigned tile_columns) {
  return ceil_div(rows, tile_rows) * ceil_div(columns, tile_columns);
}

struct Corner {
  unsigned row;
  unsigned column;
};

// The top left cell of this block's tile. The tiles are numbered row by row.
__device__ inline Corner corner_of_tile(Matrix<float> c, unsigned tile_rows,
                                        unsigned tile_columns) {
  const unsigned across = ceil_div(c.columns, tile_columns);
  return {blockIdx.x / across * tile_rows, blockIdx.x % across * tile_columns};
}

// Neighbouring floats that one instruction can move. Unlike a float4, they can be indexed.
template <unsigned count>
struct alignas(count * sizeof(float)) Floats {
  float values[count];
};
using Quad = Floats<4>;
