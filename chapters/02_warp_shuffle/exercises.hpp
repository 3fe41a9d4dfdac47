// The jobs of chapter 2's exercises. All pointers are to device memory, aligned only to their
// element. `scratch` has room for a mebibyte, and a byte more for each element of an input. Two
// calls of one function never overlap in time, so they may share a ticket.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

// Step 2.fix. Writes how many of the `count` changes are above 0 to *gains, and how many are below
// 0 to *losses. There are fewer than 2^32 changes.
void count_gains_and_losses(const float* changes, size_t count, unsigned* gains, unsigned* losses,
                            Scratch scratch);

// Step 2.fast. Writes the largest value of each row to maxima[row]. The matrix is stored row after
// row, so its element (row, column) is matrix[row * columns + column]. There are 1 to 128 columns,
// and all values are finite.
void row_maxima(const float* matrix, size_t rows, unsigned columns, float* maxima);

// Step 2.own. Writes the sum of left[i] * right[i] to *dot. Writes that sum, divided by the lengths
// of both vectors, to *cosine, or 0 if either length is 0. A vector's length is the square root of
// the sum of its squares. Each such sum fits a float, but the product of the two may not.
void dot_and_cosine(const float* left, const float* right, size_t count, float* dot, float* cosine,
                    Scratch scratch);
