// WMMA without shared memory: all three matrices are padded to whole fragments in scratch memory.
#include <mma.h>

#include "matrix.cuh"
#include "steps.hpp"

namespace wmma = nvcuda::wmma;

template <typename T>
__global__ void copy_cells(Matrix<const T> from, Matrix<T> to) {
  const size_t cell = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const unsigned row = cell / to.columns;
  if (row < to.rows) to.cells[cell] = cell_or_zero(from, row, cell % to.columns);
}

template <typename T>
void reshape(Matrix<const T> from, Matrix<T> to) {
  const size_t cells = size_t{to.rows} * to.columns;
  if (cells > 0) copy_cells<<<ceil_div(cells, 256), 256>>>(from, to);
}

template <typename T>
Matrix<T> take_padded(unsigned rows, unsigned columns, Scratch& scratch) {
  rows = ceil_div(rows, 16) * 16;
  columns = ceil_div(columns, 16) * 16;
  return {scratch.take<T>(size_t{rows} * columns), rows, columns};
}

__global__ void multiply_padded(Matrix<half> a, Matrix<half> b, Matrix<float> c) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> total;
  wmma::fill_fragment(total, 0);
  const Corner first = corner_of_tile(c, 16, 16);
  for (unsigned k = 0; k < a.columns; k += 16) {
    wmma::load_matrix_sync(left, address_of(a, first.row, k), a.columns);
    wmma::load_matrix_sync(right, address_of(b, k, first.column), b.columns);
    wmma::mma_sync(total, left, right, total);
  }
  wmma::store_matrix_sync(address_of(c, first.row, first.column), total, c.columns,
                          wmma::mem_row_major);
}

void product_wmma(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                  unsigned columns, Scratch scratch) {
  if (rows == 0 || columns == 0) return;
  const Matrix<half> left = take_padded<half>(rows, depth, scratch);
  const Matrix<half> right = take_padded<half>(depth, columns, scratch);
  const Matrix<float> result = take_padded<float>(rows, columns, scratch);
  reshape<half>({a, rows, depth}, left);
  reshape<half>({b, depth, columns}, right);
  multiply_padded<<<tile_count(rows, columns, 16, 16), warp_size>>>(left, right, result);
  reshape<float>({result.cells, result.rows, result.columns}, {c, rows, columns});
}
