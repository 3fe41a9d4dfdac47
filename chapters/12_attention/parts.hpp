// The parts of chapter 12. Each of these functions tests one piece of a numbered step alone.
//
// All pointers are to device memory, aligned only to their element.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>

#include "given/shape.hpp"

// Step 12.2a. The normaliser of a group of scores is two floats: their maximum, and the sum of
// exp(score - maximum). If the group is empty or all masked, they are -FLT_MAX and 0.

// The normaliser of eight scores.
void summarise_eight(const float* scores, float* normaliser);
// The normaliser of two groups together.
void merge_two(const float* left, const float* right, float* merged);
// The normaliser of `count` scores, which may be none.
void summarise_many(const float* scores, size_t count, float* normaliser);

// Step 12.2b. The teams are those that with_team_for chooses for `columns`.

// shares[row][column] = column + matrix[row][column] / (the sum of that row). All cells are above
// 0.
void shares_of_rows(const float* matrix, size_t rows, size_t columns, float* shares);
// The least value of each row, or INFINITY if there are no columns.
void minima_of_rows(const float* matrix, size_t rows, size_t columns, float* minima);

// Step 12.6a, for Width = 64, 96 and 128: `padded` has 64 rows of Width. It gets the first 64 rows
// of a matrix of `rows` x `head_size`, and zeros where that matrix has no cell. head_size <= Width.
template <unsigned Width>
void pad_through_tile(const half* matrix, unsigned rows, unsigned head_size, half* padded);

// Step 12.6b, for Width = 64 and 128. One warp has 32 queries, and there are 64 keys.

// scores[query][key] is the dot product of two rows of Width.
template <unsigned Width>
void scores_of_warp(const half* queries, const half* keys, float* scores);
// outputs = 1 + weights (32 x 64) times values (64 x Width). A half can hold each weight exactly.
template <unsigned Width>
void outputs_of_warp(const float* weights, const half* values, float* outputs);

// Step 12.6c: one head of at most 32 queries, whose dot products with the keys are given. `folded`
// has 64 columns for each query. Column c is the sum of the weights of the keys c, c + 64 and so
// on.
void fold_weights(const float* dot_products, AttentionShape shape, float* folded);
