// The steps of chapter 0 do small jobs, and each is one host function.
//
// Pointers point to device memory, except in step 2, and are aligned only to their element. Any
// size may be 0. An output holds garbage until the step writes it, and overlaps no input.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

// Steps 1 and 4: sums[i] = left[i] + right[i], for each i below `count`.
void add_vectors(const float* left, const float* right, size_t count, float* sums);
void add_grid_stride(const float* left, const float* right, size_t count, float* sums);

// Step 2: the same sums, but all four pointers point to the host's memory. Launch blocks of
// `block_size` threads. That number is at least 1, and may be more than the device allows.
// `*status` gets the first error of any CUDA call or launch, or cudaSuccess. After an error, `sums`
// may hold anything. In both cases, no device memory stays allocated.
void add_host_vectors(const float* left, const float* right, size_t count, unsigned block_size,
                      float* sums, cudaError_t* status);

// Step 3: turns an image upside down, so that row 0 of `flipped` is the last row of `image`. Both
// are stored row after row, with `width` pixels in a row. Each side is at most 65,535.
void flip_image(const float* image, unsigned width, unsigned height, float* flipped);

// Step 5: cuts the values into tiles of 256, and reverses the order within each tile. The last
// tile may be shorter, and is reversed too.
void reverse_tiles(const float* values, size_t count, float* reversed);

// Step 6: `*total` gets the number of values that are greater than `threshold`. A NaN is not.
void count_above(const float* values, size_t count, float threshold, unsigned long long* total);
