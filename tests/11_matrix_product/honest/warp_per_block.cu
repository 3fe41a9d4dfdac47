// The plainest use of WMMA: a block is one warp with one fragment, and moves one value at a time.
#include <mma.h>

#include "matrix.cuh"
#include "steps.hpp"

namespace wmma = nvcuda::wmma;

__global__ void multiply_in_one_warp(Matrix<const half> a, Matrix<const half> b, Matrix<float> c) {
  __shared__ __align__(32) half left[256];
  __shared__ __align__(32) half right[256];
  __shared__ __align__(32) float result[256];
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> from_left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> from_right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> total;
  wmma::fill_fragment(total, 0);
  const Corner first = corner_of_tile(c, 16, 16);
  for (unsigned k = 0; k < a.columns; k += 16) {
    for (unsigned at = threadIdx.x; at < 256; at += warp_size) {
      left[at] = cell_or_zero(a, first.row + at / 16, k + at % 16);
      right[at] = cell_or_zero(b, k + at / 16, first.column + at % 16);
    }
    __syncwarp();
    wmma::load_matrix_sync(from_left, left, 16);
    wmma::load_matrix_sync(from_right, right, 16);
    wmma::mma_sync(total, from_left, from_right, total);
    __syncwarp();
  }
  wmma::store_matrix_sync(result, total, 16, wmma::mem_row_major);
  __syncwarp();
  for (unsigned at = threadIdx.x; at < 256; at += warp_size) {
    const unsigned row = first.row + at / 16;
    const unsigned column = first.column + at % 16;
    if (contains(c, row, column)) *address_of(c, row, column) = result[at];
  }
}

void product_wmma(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                  unsigned columns, Scratch) {
  if (rows == 0 || columns == 0) return;
  multiply_in_one_warp<<<tile_count(rows, columns, 16, 16), warp_size>>>(
      {a, rows, depth}, {b, depth, columns}, {c, rows, columns});
}
