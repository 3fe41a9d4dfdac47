// The jobs of chapter 2. All pointers are to device memory, aligned only to their element.
// `scratch` has room for a mebibyte, and a byte more for every eight values. Two calls of one step
// must not overlap in time, since they may share a ticket.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/scratch.hpp"

// The index of an element that does not exist. It is above every real index.
constexpr size_t no_index = SIZE_MAX;

enum class Operator { max, min, sum };

// Combines the values with `op`. The maximum and the minimum skip NaNs; a NaN makes the sum NaN.
// No values give -infinity, +infinity and 0.
void reduce_shuffle(const float* values, size_t count, Operator op, float* result, Scratch scratch);

// The largest value and the lowest index that holds it. NaNs are skipped. With no other values, the
// answer is -infinity and no_index.
void argmax(const float* values, size_t count, float* maximum, size_t* index, Scratch scratch);

// The largest value, as in chapter 1.
void max_one_launch(const float* values, size_t count, float* maximum, Scratch scratch);

// The lowest index at which the arrays differ, and -1 or +1 as `left` is the smaller or the larger
// there. Equal arrays give no_index and 0. -0 equals 0. A NaN equals a NaN, and is larger than
// any number.
void compare_ballot(const float* left, const float* right, size_t count, size_t* first_difference,
                    int* sign, Scratch scratch);

// The library's answers, in harness/library/.
void reduce_cub(const float* values, size_t count, Operator op, float* result, Scratch scratch);
void argmax_cub(const float* values, size_t count, float* maximum, size_t* index, Scratch scratch);
void max_cub(const float* values, size_t count, float* maximum, Scratch scratch);
void argmax_thrust(const float* values, size_t count, float* maximum, size_t* index,
                   Scratch scratch);
void compare_thrust(const float* left, const float* right, size_t count, size_t* first_difference,
                    int* sign, Scratch scratch);
