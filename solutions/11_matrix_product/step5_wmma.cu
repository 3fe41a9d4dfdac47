// Step 5: half precision on tensor cores, with WMMA.
// This is step 3 with a warp in place of a thread, and a fragment of 16 x 16 in place of a number.
#include <mma.h>

#include "steps.hpp"
#include "wide_access.cuh"

namespace wmma = nvcuda::wmma;

constexpr unsigned edge = 16;     // of a fragment
constexpr unsigned per_warp = 2;  // a warp has 2 x 2 fragments of sums,
constexpr unsigned side = 2;      // and a block has 2 x 2 warps
constexpr unsigned block_size = side * side * warp_size;
constexpr unsigned tile_size = side * per_warp * edge;  // it is the depth of a slab too
constexpr unsigned stride = tile_size + 8;  // each row begins 16 bytes further round the banks

using PieceOfA = wmma::fragment<wmma::matrix_a, edge, edge, edge, half, wmma::row_major>;
using PieceOfB = wmma::fragment<wmma::matrix_b, edge, edge, edge, half, wmma::row_major>;
using PieceOfC = wmma::fragment<wmma::accumulator, edge, edge, edge, float>;

template <typename T>
struct alignas(32) Tile {  // WMMA asks for this alignment
  T cells[tile_size][stride];
};

// The first row and column of this warp's cells, in the block's tile.
__device__ Corner corner_of_warp() {
  const unsigned warp = threadIdx.x / warp_size;
  return {warp / side * per_warp * edge, warp % side * per_warp * edge};
}

// Copies the cells from `first` on, eight at a time. The matrix has aligned rows.
__device__ void load_tile(Tile<half>& tile, Matrix<const half> matrix, Corner first) {
  constexpr unsigned threads_per_row = tile_size / 8;
  const unsigned column = threadIdx.x % threads_per_row * 8;
#pragma unroll
  for (unsigned down = 0; down < tile_size; down += block_size / threads_per_row) {
    const unsigned row = down + threadIdx.x / threads_per_row;
    *reinterpret_cast<uint4*>(&tile.cells[row][column]) =
        load_wide<uint4>(matrix, first.row + row, first.column + column);
  }
}

// Adds this warp's products for the 16 values of k from `k` on.
__device__ void add_products(PieceOfC (&sums)[per_warp][per_warp], const Tile<half>& slab_a,
                             const Tile<half>& slab_b, unsigned k) {
  const Corner warp = corner_of_warp();
  PieceOfA from_a[per_warp];
  PieceOfB from_b[per_warp];
#pragma unroll
  for (unsigned own = 0; own < per_warp; ++own) {
    wmma::load_matrix_sync(from_a[own], &slab_a.cells[warp.row + own * edge][k], stride);
    wmma::load_matrix_sync(from_b[own], &slab_b.cells[k][warp.column + own * edge], stride);
  }
#pragma unroll
  for (unsigned piece = 0; piece < per_warp * per_warp; ++piece) {
    PieceOfC& sum = sums[piece / per_warp][piece % per_warp];
    wmma::mma_sync(sum, from_a[piece / per_warp], from_b[piece % per_warp], sum);
  }
}

// WMMA stores only whole fragments, so the sums go through shared memory to a C of any shape.
__device__ void store_sums(Matrix<float> c, Corner corner,
                           const PieceOfC (&sums)[per_warp][per_warp]) {
  __shared__ Tile<float> tile;
  const Corner warp = corner_of_warp();
#pragma unroll
  for (unsigned piece = 0; piece < per_warp * per_warp; ++piece) {
    const unsigned down = piece / per_warp;
    const unsigned across = piece % per_warp;
    wmma::store_matrix_sync(&tile.cells[warp.row + down * edge][warp.column + across * edge],
                            sums[down][across], stride, wmma::mem_row_major);
  }
  __syncthreads();  // the tile is full before anyone reads it
  for (unsigned cell = threadIdx.x * 4; cell < tile_size * tile_size; cell += block_size * 4) {
    const unsigned row = cell / tile_size;
    const unsigned column = cell % tile_size;
    store_wide(c, corner.row + row, corner.column + column,
               *reinterpret_cast<const Quad*>(&tile.cells[row][column]));
  }
}

__global__ void __launch_bounds__(block_size)
    multiply_tiles(Matrix<const half> a, Matrix<const half> b, Matrix<float> c) {
  __shared__ Tile<half> slab_a;
  __shared__ Tile<half> slab_b;
  const Corner corner = corner_of_tile(c, tile_size, tile_size);
  PieceOfC sums[per_warp][per_warp];
  for (auto& row : sums) {
    for (PieceOfC& sum : row) wmma::fill_fragment(sum, 0);
  }

  for (unsigned first_k = 0; first_k < b.rows; first_k += tile_size) {
    load_tile(slab_a, a, {corner.row, first_k});
    load_tile(slab_b, b, {first_k, corner.column});
    __syncthreads();  // the slab is full before anyone reads it
#pragma unroll
    for (unsigned k = 0; k < tile_size; k += edge) add_products(sums, slab_a, slab_b, k);
    __syncthreads();  // everyone has read the slab before it is refilled
  }
  store_sums(c, corner, sums);
}

void product_wmma(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                  unsigned columns, Scratch scratch) {
  const size_t tiles = tile_count(rows, columns, tile_size, tile_size);
  if (tiles == 0) return;
  const Matrix<const half> aligned_a = with_aligned_rows<half>({a, rows, depth}, scratch);
  const Matrix<const half> aligned_b = with_aligned_rows<half>({b, depth, columns}, scratch);
  multiply_tiles<<<tiles, block_size>>>(aligned_a, aligned_b, {c, rows, columns});
}
