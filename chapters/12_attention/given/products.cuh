// Queries times keys, and weights times values, on tensor cores. All 32 lanes make each call.
//
// Taught in step 12.6b: load_keys, multiply_by_keys, as_fragment_a, add_weighted_values.
#pragma once

#include "tiles.cuh"

// The B fragments of the transposed keys: 16 keys, from the one whose row holds `corner`, and 16 of
// their columns. The left fragment has the first eight keys.
__device__ inline TwoFragmentsB load_keys(const half* corner, unsigned stride) {
  // A lane's pair of B runs along the depth, as a key's row does, so no square is transposed.
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned square = lane / 8;
  const uint4 pairs = load_squares(corner + (square / 2 * 8 + lane % 8) * stride + square % 2 * 8);
  return {{{pairs.x, pairs.y}}, {{pairs.z, pairs.w}}};
}

// The dot products of Rows queries with all keys of a tile. `queries` points into a tile of the
// same Width, at the warp's first row.
template <unsigned Rows, unsigned Width>
__device__ WarpMatrix<Rows, tile_keys> multiply_by_keys(const half* queries,
                                                        const Tile<tile_keys, Width>& keys) {
  WarpMatrix<Rows, tile_keys> scores{};
  constexpr unsigned bands = Rows / mma_rows;
  constexpr unsigned stride = Tile<tile_keys, Width>::stride;
#pragma unroll
  for (unsigned depth = 0; depth < Width; depth += mma_depth) {
    FragmentA a[bands];
#pragma unroll
    for (unsigned band = 0; band < bands; ++band) {
      a[band] = load_a(queries + band * mma_rows * stride + depth, stride);
    }
#pragma unroll
    for (unsigned across = 0; across < tile_keys / mma_columns; across += 2) {
      const TwoFragmentsB b = load_keys(&keys.cells[across * mma_columns][depth], stride);
#pragma unroll
      for (unsigned band = 0; band < bands; ++band) {
        multiply_add(scores.fragments[band][across], a[band], b.left);
        multiply_add(scores.fragments[band][across + 1], a[band], b.right);
      }
    }
  }
  return scores;
}

// Two neighbouring fragments of 16 x 8 sums, rounded to half, as one fragment of 16 x 16 of A.
__device__ inline FragmentA as_fragment_a(const FragmentSums& left, const FragmentSums& right) {
  return {{pack_halves(left.values[0], left.values[1]), pack_halves(left.values[2], left.values[3]),
           pack_halves(right.values[0], right.values[1]),
           pack_halves(right.values[2], right.values[3])}};
}

// outputs += weights * values.
template <unsigned Rows, unsigned Width>
__device__ void add_weighted_values(WarpMatrix<Rows, Width>& outputs,
                                    const WarpMatrix<Rows, tile_keys>& weights,
                                    const Tile<tile_keys, Width>& values) {
  constexpr unsigned bands = Rows / mma_rows;
#pragma unroll
  for (unsigned key = 0; key < tile_keys; key += mma_depth) {
#pragma unroll
    for (unsigned across = 0; across < Width / mma_columns; across += 2) {
      const TwoFragmentsB b = load_b(&values.cells[key][across * mma_columns], values.stride);
#pragma unroll
      for (unsigned band = 0; band < bands; ++band) {
        const FragmentSums* pair = &weights.fragments[band][key / mma_columns];
        const FragmentA a = as_fragment_a(pair[0], pair[1]);  // the compiler makes it only once
        multiply_add(outputs.fragments[band][across], a, b.left);
        multiply_add(outputs.fragments[band][across + 1], a, b.right);
      }
    }
  }
}
