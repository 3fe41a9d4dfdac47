// A slab on its way from global memory, through registers, into shared memory.
//
// Taught in step 11.4b: place_of_quad, fetch_share, store_share.
#pragma once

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
__device__ inline Corner place_of_quad(unsigned own, unsigned columns) {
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
