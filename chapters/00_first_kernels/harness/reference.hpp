#pragma once

#include <cstddef>
#include <span>
#include <vector>

std::vector<float> reference_sums(std::span<const float> left, std::span<const float> right);
std::vector<float> reference_flip(std::span<const float> image, size_t width, size_t height);
std::vector<float> reference_reverse(std::span<const float> values, size_t tile_size);
size_t reference_count(std::span<const float> values, float threshold);
