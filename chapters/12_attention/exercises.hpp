// The exercises of chapter 12.
//
// All pointers are to device memory, aligned only to their element. Matrices are stored row by row,
// and have fewer than 2^31 cells.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// Step 12.fix: losses[row] = -log(softmax of that row's scores)[answers[row]]. Scores are at most
// 1e6 in size, or -INFINITY, but the answer's score is finite. `rows` may be 0, and `columns` is at
// least 1. A loss may be off by 2^-23 * (128 + columns / 8 + 4 * loss).
void cross_entropy(const float* scores, size_t rows, size_t columns, const unsigned* answers,
                   float* losses);

// Step 12.fast: with sum = matrix + update, cell by cell, each result is
// sum / sqrt(the mean of sum^2 over its row + 1e-6), right to four digits. Either size may be 0,
// and `columns` is at most 4,096. `scratch` has room for three floats per cell and a mebibyte more.
void add_and_normalise(const float* matrix, const float* update, size_t rows, size_t columns,
                       float* normalised, Scratch scratch);

// Step 12.own: attention as in steps.hpp, for one query that sees all `count` keys. The query, each
// key, each value and the output are 64 floats. With no keys, the output is all zeros. `scratch`
// has room for 64 bytes per key and 4 MiB more.
constexpr unsigned decode_head_size = 64;
void decode(const float* query, const float* keys, const float* values, size_t count, float* output,
            Scratch scratch);
