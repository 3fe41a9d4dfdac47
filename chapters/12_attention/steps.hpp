// The steps of chapter 12.
//
// All pointers are to device memory, aligned only to their element, and no arrays overlap. Matrices
// are stored row by row. Any size may be 0. Rows and columns are each fewer than 2^31, but their
// product may be larger. Every launch goes into `stream`. The lesson gives the tolerances.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstddef>

#include "given/shape.hpp"
#include "support/scratch.hpp"

// Each weight is exp(score), divided by the sum of exp(score) over its row. A score of -INFINITY is
// masked, and gets the weight 0, even if the whole row is masked. In a row that holds a NaN or
// +INFINITY, every weight is NaN.
void softmax_three_passes(const float* scores, size_t rows, size_t columns, float* weights,
                          cudaStream_t stream);
void softmax_online(const float* scores, size_t rows, size_t columns, float* weights,
                    cudaStream_t stream);

// Each result is (value - mean) / sqrt(variance + epsilon) * gain + bias, with the mean and the
// population variance of its row, and the gain and the bias of its column. `epsilon` is above 0.
// Values are at most 1e12 in size, and may lie far from 0.
void layer_norm(const float* matrix, size_t rows, size_t columns, const float* gains,
                const float* biases, float epsilon, float* normalised, cudaStream_t stream);

// A query's score for a key is their dot product, divided by sqrt(head_size). Its output is the sum
// of the values, weighted by the softmax of its scores for the keys that it sees. If it sees none,
// its output is all zeros. All numbers are finite, and no score is above 1e6 in size. A head size
// above largest_head_size must be refused, with refuse_above from support/limit.hpp.
//
// `scratch` has room for two floats per score and a mebibyte more; above 2^28 scores, which step 4
// is never given, it has only the mebibyte.
void attention_three_calls(const float* queries, const float* keys, const float* values,
                           AttentionShape shape, float* outputs, Scratch scratch,
                           cudaStream_t stream);
void attention_fused(const float* queries, const float* keys, const float* values,
                     AttentionShape shape, float* outputs, Scratch scratch, cudaStream_t stream);

// The same for halves. Scores and all sums are floats: only the weights and the outputs may be
// rounded to half.
void attention_tensor_cores(const half* queries, const half* keys, const half* values,
                            AttentionShape shape, half* outputs, cudaStream_t stream);

// The yardstick of softmax and layer normalisation, in harness/library/. It moves the same bytes.
void copy_matrix(const float* matrix, size_t count, float* copy);
