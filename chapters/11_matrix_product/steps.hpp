// The steps of chapter 11. Each computes the matrix product C = A * B.
//
// A is `rows` x `depth`, B is `depth` x `columns`, and C is `rows` x `columns`. All three are
// stored row by row. Any size may be 0, and none is above 2^30, but a matrix may have more than
// 2^31 cells. With a depth of 0, every cell of C is 0.
//
// All sums are made in float, in any order. A cell may be off by what `depth` + 1 roundings can
// cost, and by twice that on tensor cores. The lesson derives this bound. Infinities and NaNs must
// give what they give in the plain sum, so no step may multiply them by a 0 that pads a tile.
//
// All pointers are to device memory, aligned only to their element. `scratch` has room for a copy
// of each matrix with both of its sizes rounded up to a multiple of 16, and for a mebibyte more.
#pragma once

#include <cuda_fp16.h>

#include "support/scratch.hpp"

void product_naive(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                   unsigned columns, Scratch scratch);
void product_shared_tiles(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                          unsigned columns, Scratch scratch);
void product_register_tiles(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                            unsigned columns, Scratch scratch);
void product_double_buffered(const float* a, const float* b, float* c, unsigned rows,
                             unsigned depth, unsigned columns, Scratch scratch);

void product_wmma(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                  unsigned columns, Scratch scratch);
void product_pipelined(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                       unsigned columns, Scratch scratch);

// The library's answers, in harness/library/.
void product_cublas(const float* a, const float* b, float* c, unsigned rows, unsigned depth,
                    unsigned columns, Scratch scratch);
void half_product_cublas(const half* a, const half* b, float* c, unsigned rows, unsigned depth,
                         unsigned columns, Scratch scratch);
