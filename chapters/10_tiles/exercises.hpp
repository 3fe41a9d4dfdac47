// The exercises of chapter 10.
//
// Matrices are stored row by row. Either size may be 0, and there are at most 2^28 cells. All
// pointers are to device memory, aligned only to their element.
#pragma once

#include <cstddef>

// Step 10.fix: turns an image clockwise by a quarter. `turned` has `columns` rows and `rows`
// columns. Its cell (column, rows - 1 - row) is the image's cell (row, column).
void turn_clockwise(const float* image, size_t rows, size_t columns, float* turned);

// Step 10.fast: planes[channel * count + pixel] = pixels[pixel * channels + channel], for `count`
// pixels of 1 to max_channels channels each.
constexpr unsigned max_channels = 8;
void split_channels(const float* pixels, size_t count, unsigned channels, float* planes);

// Step 10.own: one generation of the Game of Life. A cell is 1 if it is alive, and otherwise 0. It
// is alive in `next` if three of its eight neighbours are alive, or if it and two of them are.
// The board wraps round: the row above the first is the last, and likewise for the columns. So on
// a board with a side of 1 or 2, one cell can count as several of the eight neighbours.
void next_generation(const unsigned char* board, size_t rows, size_t columns, unsigned char* next);
