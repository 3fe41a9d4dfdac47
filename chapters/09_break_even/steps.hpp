// The jobs of chapter 9. Pointers are aligned only to their element.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/scratch.hpp"

// The index of a list that does not exist. It is above every real index.
constexpr size_t no_index = SIZE_MAX;

// List i holds the elements from offsets[i] up to offsets[i + 1], so there are `lists + 1` offsets.
// Write the index and the length of the first longest list; no_index and 0 if there are no lists.
// All pointers are to device memory. `scratch` has a mebibyte.
void longest_sublist(const size_t* offsets, size_t lists, size_t* index, size_t* length,
                     Scratch scratch);

// Cut `values` into chunks of `chunk_size`, of which the last may be shorter. Write the largest
// value of each chunk to `chunk_maxima`, and the largest of all to `*maximum`. NaNs are skipped,
// and the maximum of no values is -infinity.
//
// All three pointers are to pinned host memory, and the results must be there on return. `scratch`
// has room for four chunks and a mebibyte more, however long `values` is.
void max_in_chunks(const float* values, size_t count, size_t chunk_size, float* chunk_maxima,
                   float* maximum, Scratch scratch);

// The library's answers for data in device memory, in harness/library/.
void max_cub(const float* values, size_t count, float* maximum, Scratch scratch);
void sort_cub(const float* values, size_t count, float* sorted, Scratch scratch);
