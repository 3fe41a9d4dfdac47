// Every step of chapter 8 does the same job: find the `k` largest of `count` values. Write their
// indices and the values themselves, largest first and lower index first among equals. NaNs are
// skipped, so there may be fewer than `k`: `*found` says how many there are.
//
// All pointers point to device memory, aligned only to their element. `values` must not change.
// `indices` and `top_values` have room for `k` or `count` elements, whichever is less; what they
// hold past `*found` does not matter. `scratch` has room for 32 bytes a value and a mebibyte more.
#pragma once

#include <cstddef>

#include "support/scratch.hpp"

constexpr size_t max_value_count = (size_t{1} << 31) - 1;

void top_k_by_sorting(const float* values, size_t count, size_t k, unsigned* indices,
                      float* top_values, size_t* found, Scratch scratch);
void top_k_by_argmax(const float* values, size_t count, size_t k, unsigned* indices,
                     float* top_values, size_t* found, Scratch scratch);
void top_k_by_radix_select(const float* values, size_t count, size_t k, unsigned* indices,
                           float* top_values, size_t* found, Scratch scratch);

// The library's answers, in harness/library/.
void top_k_cub_sort(const float* values, size_t count, size_t k, unsigned* indices,
                    float* top_values, size_t* found, Scratch scratch);
void top_k_cub_top_k(const float* values, size_t count, size_t k, unsigned* indices,
                     float* top_values, Scratch scratch);
void top_k_cub_top_k_sorted(const float* values, size_t count, size_t k, unsigned* indices,
                            float* top_values, Scratch scratch);
