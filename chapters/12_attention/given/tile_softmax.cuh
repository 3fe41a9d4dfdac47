// The online softmax of a warp's scores. All 32 lanes make each call.
//
// Taught in step 12.6c: mask_unseen, absorb_row, final_factor.
#pragma once

#include "mask.cuh"
#include "normaliser.cuh"
#include "slice.cuh"
#include "support/operators.cuh"
#include "tiles.cuh"

// Sets to -INFINITY the dot products of the keys that their query does not see. Row 0 of the matrix
// belongs to `first_query`, and column 0 to `first_key`.
template <unsigned Rows>
__device__ void mask_unseen(WarpMatrix<Rows, tile_keys>& scores, AttentionShape shape,
                            unsigned first_query, unsigned first_key) {
  if (first_key + tile_keys <= keys_seen(shape, first_query)) return;  // true for nearly all tiles
#pragma unroll
  for (unsigned row = 0; row < scores.own_rows; ++row) {
    const unsigned seen = keys_seen(shape, first_query + matrix_row(row));
#pragma unroll
    for (unsigned column = 0; column < scores.own_columns; ++column) {
      if (first_key + matrix_column(column) >= seen) own_cell(scores, row, column) = -INFINITY;
    }
  }
}

// exp(score) is 2^(dot product * this), which saves a multiplication for every score.
__device__ inline float exponent_scale(AttentionShape shape) {
  constexpr float log2_of_e = 1.442695041f;
  return score_scale(shape) * log2_of_e;
}

// For one of the lane's own rows: turns the dot products in `scores` into weights that are not yet
// divided by their sum, and rescales the row's running output to the new maximum. `normaliser` has
// the whole row's largest exponent so far, but the sum of only this lane's weights.
template <unsigned Rows, unsigned Width>
__device__ void absorb_row(unsigned row, float scale, WarpMatrix<Rows, tile_keys>& scores,
                           Normaliser& normaliser, WarpMatrix<Rows, Width>& outputs) {
  float largest = own_cell(scores, row, 0);
#pragma unroll
  for (unsigned column = 1; column < scores.own_columns; ++column) {
    largest = fmaxf(largest, own_cell(scores, row, column));
  }
  const float maximum = fmaxf(normaliser.maximum, team_reduce<quad_size>(largest, Max{}) * scale);
  const float shrink = fast_exp2(normaliser.maximum - maximum);
  normaliser = {maximum, normaliser.sum * shrink};
#pragma unroll
  for (unsigned column = 0; column < outputs.own_columns; ++column) {
    own_cell(outputs, row, column) *= shrink;
  }
#pragma unroll
  for (unsigned column = 0; column < scores.own_columns; ++column) {
    float& cell = own_cell(scores, row, column);
    cell = fast_exp2(cell * scale - maximum);
    normaliser.sum += cell;
  }
}

// After the last tile: what to multiply a row's running output by.
__device__ inline float final_factor(Normaliser normaliser) {
  return factor_for(team_reduce<quad_size>(normaliser.sum, Sum{}));
}
