// The parts of chapter 10. Each of these functions tests one piece of a numbered step alone.
//
// Matrices are stored row by row, and either size may be 0. All pointers are to device memory,
// aligned only to their element.
#pragma once

#include <cstddef>

// Step 10.2a: cuts a matrix into tiles of `height` rows and `width` columns, and numbers the tiles
// from 0, row by row. Each cell of `labels` gets the number of its tile. Both sides of a tile are
// from 1 to 1,024, and there are fewer than 2^31 tiles.
void label_tiles(size_t rows, size_t columns, unsigned height, unsigned width, unsigned* labels);

// Step 10.3a: transposes one matrix of exactly 64 rows and 64 columns.
void transpose_one_tile(const float* matrix, float* transposed);

// Step 10.3b: copies a matrix, through one shared tile for each block.
void copy_through_tiles(const float* matrix, size_t rows, size_t columns, float* copy);

// Step 10.5a: cuts an image into tiles of 32 rows and 128 columns, numbered row by row. For each
// tile, `patches` gets 32 rows of 132 cells: the tile, and two more cells on every side of it.
// Cells outside the image are 0.
void cut_patches(const float* image, size_t rows, size_t columns, float* patches);
