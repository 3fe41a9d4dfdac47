// The steps of chapter 10.
//
// A matrix is stored row by row: its cell (row, column) is at row * columns + column. Any size may
// be 0, and a matrix may have millions of rows, millions of columns, or more than 2^31 cells.
// Pointers are to device memory unless a step says otherwise, and aligned only to their element.
#pragma once

#include <cstddef>

// `transposed` has `columns` rows and `rows` columns. Its cell (column, row) is the matrix's cell
// (row, column).
void transpose_elements(const float* matrix, size_t rows, size_t columns, float* transposed);
void transpose_tiles(const float* matrix, size_t rows, size_t columns, float* transposed);
void transpose_wide(const float* matrix, size_t rows, size_t columns, float* transposed);

// averages[i] is the sum of values[i - radius] to values[i + radius], divided by 2 * radius + 1.
// Values outside the array count as 0. The radius is from 0 to max_radius.
constexpr unsigned max_radius = 300;
void moving_average(const float* values, size_t count, unsigned radius, float* averages);

// The cell (row, column) of `filtered` is the sum, for i and j from 0 to 4, of
//   weights[i * 5 + j] * the image's cell (row + i - 2, column + j - 2).
// Cells outside the image count as 0. The 25 weights are finite, and are in HOST memory.
constexpr unsigned filter_radius = 2;
constexpr unsigned filter_size = 2 * filter_radius + 1;
void filter_5x5(const float* image, size_t rows, size_t columns, const float* weights,
                float* filtered);

// The library's answer, in harness/library/.
void transpose_cublas(const float* matrix, size_t rows, size_t columns, float* transposed);
// No step can beat a copy, which moves the same bytes and does nothing else.
void copy_cuda(const float* matrix, size_t rows, size_t columns, float* copy);
