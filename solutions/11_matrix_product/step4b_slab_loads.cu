// Step 4b: loading a slab in two halves.
// A thread first fetches its share into registers, and only later stores it into shared memory.
// Between the two it can compute, while the loads are on their way.
#include "parts.hpp"
#include "slab.cuh"
#include "wide_access.cuh"

// One thread's share of a slab.
template <typename Tiling>
struct Share {
  static constexpr unsigned quads_of_a = Tiling::tile_rows * Tiling::slab_depth / 4 / block_size;
  static constexpr unsigned quads_of_b = Tiling::slab_depth * Tiling::tile_columns / 4 / block_size;
  Quad a[quads_of_a];
  Quad b[quads_of_b];
};

// Where this thread's quad number `own` begins, in a piece of a matrix with `columns` columns.
// Neighbouring threads take neighbouring quads.
__device__ Corner place_of_quad(unsigned own, unsigned columns) {
  const unsigned threads_per_row = columns / 4;
  return {own * (block_size / threads_per_row) + threadIdx.x / threads_per_row,
          threadIdx.x % threads_per_row * 4};
}

// A and B have aligned rows. What lies outside them is 0.
template <typename Tiling>
__device__ Share<Tiling> fetch_share(Matrix<const float> a, Matrix<const float> b, Corner corner,
                                     unsigned first_k) {
  Share<Tiling> share;
#pragma unroll
  for (unsigned own = 0; own < share.quads_of_a; ++own) {
    const Corner place = place_of_quad(own, Tiling::slab_depth);
    share.a[own] = load_wide<Quad>(a, corner.row + place.row, first_k + place.column);
  }
#pragma unroll
  for (unsigned own = 0; own < share.quads_of_b; ++own) {
    const Corner place = place_of_quad(own, Tiling::tile_columns);
    share.b[own] = load_wide<Quad>(b, first_k + place.row, corner.column + place.column);
  }
  return share;
}

// A's quads are transposed on the way, and B's are stored whole.
template <typename Tiling>
__device__ void store_share(Slab<Tiling>& slab, const Share<Tiling>& share) {
#pragma unroll
  for (unsigned own = 0; own < share.quads_of_a; ++own) {
    const Corner place = place_of_quad(own, Tiling::slab_depth);
#pragma unroll
    for (unsigned k = 0; k < 4; ++k) slab.a[place.column + k][place.row] = share.a[own].values[k];
  }
#pragma unroll
  for (unsigned own = 0; own < share.quads_of_b; ++own) {
    const Corner place = place_of_quad(own, Tiling::tile_columns);
    *reinterpret_cast<Quad*>(&slab.b[place.row][place.column]) = share.b[own];
  }
}

// The rest is given. It loads one slab, and writes it out.

using Tiling = LargeTiles;

__global__ void load_and_show(Matrix<const float> a, Matrix<const float> b, Corner corner,
                              unsigned first_k, float* slab_a, float* slab_b) {
  __shared__ Slab<Tiling> slab;
  store_share(slab, fetch_share<Tiling>(a, b, corner, first_k));
  __syncthreads();  // the slab is full before anyone reads it
  for (unsigned cell = threadIdx.x; cell < Tiling::slab_depth * Tiling::tile_rows;
       cell += block_size) {
    slab_a[cell] = slab.a[cell / Tiling::tile_rows][cell % Tiling::tile_rows];
  }
  for (unsigned cell = threadIdx.x; cell < Tiling::slab_depth * Tiling::tile_columns;
       cell += block_size) {
    slab_b[cell] = slab.b[cell / Tiling::tile_columns][cell % Tiling::tile_columns];
  }
}

void show_slab(const float* a, const float* b, unsigned rows, unsigned depth, unsigned columns,
               unsigned first_row, unsigned first_k, unsigned first_column, float* slab_a,
               float* slab_b) {
  load_and_show<<<1, block_size>>>({a, rows, depth}, {b, depth, columns}, {first_row, first_column},
                                   first_k, slab_a, slab_b);
}
