// Step 6c: the online softmax, on scores that stay in their fragments.
// Each row lies in the four lanes of a quad, so a quad is a team as in step 2. It takes a whole
// tile of keys at a time, and so rescales once for 64 of them.
#include "mask.cuh"
#include "normaliser.cuh"
#include "parts.hpp"
#include "slice.cuh"
#include "support/operators.cuh"
#include "tiles.cuh"

// Sets to -INFINITY the dot products of the keys that their query does not see. Row 0 of the matrix
// belongs to `first_query`, and column 0 to `first_key`.
template <unsigned Rows>
__device__ void mask_unseen(WarpMatrix<Rows, tile_keys>& scores, AttentionShape shape,
                            unsigned first_query, unsigned first_key) {
  // TODO
}

// exp(score) is 2^(dot product * this), which saves a multiplication for every score.
__device__ float exponent_scale(AttentionShape shape) {
  constexpr float log2_of_e = 1.442695041f;
  return score_scale(shape) * log2_of_e;
}

// For one of the lane's own rows: turns the dot products in `scores` into weights that are not yet
// divided by their sum, and rescales the row's running output to the new maximum. `normaliser` has
// the whole row's largest exponent so far, but the sum of only this lane's weights.
template <unsigned Rows, unsigned Width>
__device__ void absorb_row(unsigned row, float scale, WarpMatrix<Rows, tile_keys>& scores,
                           Normaliser& normaliser, WarpMatrix<Rows, Width>& outputs) {
  // TODO
}

// After the last tile: what to multiply a row's running output by.
__device__ float final_factor(Normaliser normaliser) {
  // TODO
  return 0;
}

// The rest is given. One warp walks the tiles, and adds each tile's weights to its running output.

__global__ void fold_in_warp(const float* dot_products, AttentionShape shape, float* folded) {
  using Matrix = WarpMatrix<32, tile_keys>;
  Matrix outputs{};
  Normaliser normalisers[Matrix::own_rows];
  for (Normaliser& normaliser : normalisers) normaliser = no_scores();

  for (unsigned first_key = 0; first_key < shape.keys; first_key += tile_keys) {
    Matrix scores;
    for (unsigned row = 0; row < Matrix::own_rows; ++row) {
      for (unsigned column = 0; column < Matrix::own_columns; ++column) {
        const unsigned query = matrix_row(row);
        const unsigned key = first_key + matrix_column(column);
        const bool exists = query < shape.queries && key < shape.keys;
        own_cell(scores, row, column) = exists ? dot_products[query * shape.keys + key] : 0;
      }
    }
    mask_unseen(scores, shape, 0, first_key);
    for (unsigned row = 0; row < Matrix::own_rows; ++row) {
      absorb_row(row, exponent_scale(shape), scores, normalisers[row], outputs);
      for (unsigned column = 0; column < Matrix::own_columns; ++column) {
        own_cell(outputs, row, column) += own_cell(scores, row, column);
      }
    }
  }
  for (unsigned row = 0; row < Matrix::own_rows; ++row) {
    const float factor = final_factor(normalisers[row]);
    if (matrix_row(row) >= shape.queries) continue;
    for (unsigned column = 0; column < Matrix::own_columns; ++column) {
      folded[matrix_row(row) * tile_keys + matrix_column(column)] =
          own_cell(outputs, row, column) * factor;
    }
  }
}

void fold_weights(const float* dot_products, AttentionShape shape, float* folded) {
  fold_in_warp<<<1, warp_size>>>(dot_products, shape, folded);
}
