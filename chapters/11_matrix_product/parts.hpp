// The parts of chapter 11. Each of these functions is given, and tests one piece of a numbered step
// alone. All pointers are to device memory, and all matrices are stored row by row.
#pragma once

#include <cuda_fp16.h>

#include "support/scratch.hpp"

// Step 11.4a. `matrix` is aligned only to its element, and either size may be 0. `padded` is
// aligned to 16 bytes, and has the same rows, each filled up with zeros to a multiple of 16 bytes.

// For T = float and T = half: fills `padded`, and one more row of zeros after it. `scratch` has
// room for the padded rows, and for no more.
template <typename T>
void read_wide(const T* matrix, unsigned rows, unsigned columns, T* padded, Scratch scratch);
// The way back: fills `matrix`.
void write_wide(const float* padded, unsigned rows, unsigned columns, float* matrix);

// Step 11.4b: loads the slab that begins at `first_k`, for the tile whose corner is at `first_row`
// and `first_column`, and shows it. `slab_a` and `slab_b` get a row for each k of the slab, with
// zeros for what lies outside A or B. All rows of A and B begin at multiples of 16 bytes.
void show_slab(const float* a, const float* b, unsigned rows, unsigned depth, unsigned columns,
               unsigned first_row, unsigned first_k, unsigned first_column, float* slab_a,
               float* slab_b);

// Step 11.4c: multiplies one slab, given in the form that show_slab writes. C is the top left
// corner of the result, of at most one tile, and is aligned only to a float.
void multiply_one_slab(const float* slab_a, const float* slab_b, unsigned rows, unsigned columns,
                       float* c);

// Step 11.6a. All arrays are aligned to 16 bytes.

// `squares` holds four squares of 8 x 8. Gives the 8 halves that each lane gets from
// load_squares, and those from load_squares_transposed.
void show_squares(const half* squares, half* plain, half* transposed);
// Each lane takes its fragments from its 8 halves of `a` and its 4 of `b`. Gives the 16 x 8 sums
// after two calls of multiply_add, which is twice the product.
void multiply_fragments(const half* a, const half* b, float* c);
// The product of A, which is 16 x 32, and B, which is 32 x 16.
void multiply_in_warp(const half* a, const half* b, float* c);

// Step 11.6b: cuts an array of `count` vectors of four floats into tiles of 128 vectors, fills the
// last tile up with zeros, and reverses the order of the vectors in each tile. Both arrays are
// aligned to 16 bytes, and `count` may be 0.
void reverse_tiles(const float* vectors, unsigned count, float* reversed);

// Step 11.6c, for a `width` of 64 and of 128: the 64 x `width` cells that begin at `first_row` and
// `first_column`, with zeros for what lies outside the matrix. They go through a swizzled tile and
// through ldmatrix. Each row of the matrix and of that piece begins at a multiple of 16 bytes.
template <unsigned width>
void show_tile(const half* matrix, unsigned rows, unsigned columns, unsigned first_row,
               unsigned first_column, half* piece);
