// Step 6b: the two products of attention, by one warp.
// The first leaves the scores in registers, in just the places where the second needs its weights.
// So nothing between them has to pass through shared memory.
#include "copy_tile.cuh"
#include "parts.hpp"

// The B fragments of the transposed keys: 16 keys, from the one whose row holds `corner`, and 16 of
// their columns. The left fragment has the first eight keys.
__device__ TwoFragmentsB load_keys(const half* corner, unsigned stride) {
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
__device__ FragmentA as_fragment_a(const FragmentSums& left, const FragmentSums& right) {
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

// The rest is given. The block fills the tiles, and its first warp makes one product.

constexpr unsigned test_rows = 32;

template <unsigned Columns, typename Visit>
__device__ void for_each_own_cell(WarpMatrix<test_rows, Columns>& matrix, Visit visit) {
  for (unsigned row = 0; row < matrix.own_rows; ++row) {
    for (unsigned column = 0; column < matrix.own_columns; ++column) {
      visit(own_cell(matrix, row, column), matrix_row(row) * Columns + matrix_column(column));
    }
  }
}

template <unsigned Width>
__global__ void first_product(const half* queries, const half* keys, float* scores) {
  __shared__ Tile<test_rows, Width> query_tile;
  __shared__ Tile<tile_keys, Width> key_tile;
  start_tile_copy(query_tile, queries, test_rows, Width);
  start_tile_copy(key_tile, keys, tile_keys, Width);
  finish_tile_copies();
  if (threadIdx.x >= warp_size) return;
  auto product = multiply_by_keys<test_rows>(query_tile.cells[0], key_tile);
  for_each_own_cell(product, [&](float cell, unsigned index) { scores[index] = cell; });
}

template <unsigned Width>
__global__ void second_product(const float* weights, const half* values, float* outputs) {
  __shared__ Tile<tile_keys, Width> value_tile;
  start_tile_copy(value_tile, values, tile_keys, Width);
  finish_tile_copies();
  if (threadIdx.x >= warp_size) return;
  WarpMatrix<test_rows, tile_keys> held;
  WarpMatrix<test_rows, Width> product;
  for_each_own_cell(held, [&](float& cell, unsigned index) { cell = weights[index]; });
  for_each_own_cell(product, [](float& cell, unsigned) { cell = 1; });
  add_weighted_values(product, held, value_tile);
  for_each_own_cell(product, [&](float cell, unsigned index) { outputs[index] = cell; });
}

template <unsigned Width>
void scores_of_warp(const half* queries, const half* keys, float* scores) {
  first_product<Width><<<1, block_size>>>(queries, keys, scores);
}

template <unsigned Width>
void outputs_of_warp(const float* weights, const half* values, float* outputs) {
  second_product<Width><<<1, block_size>>>(weights, values, outputs);
}

template void scores_of_warp<64>(const half*, const half*, float*);
template void scores_of_warp<128>(const half*, const half*, float*);
template void outputs_of_warp<64>(const float*, const half*, float*);
template void outputs_of_warp<128>(const float*, const half*, float*);
