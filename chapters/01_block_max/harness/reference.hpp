#pragma once

#include <cstddef>
#include <span>
#include <vector>

float reference_max(std::span<const float> values);

// One phase of the tree: the maximum of each block of values.
std::vector<float> block_maxima(std::span<const float> values, size_t block_size);
