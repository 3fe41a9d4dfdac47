#pragma once

#include <cstddef>
#include <vector>

std::vector<unsigned> reference_order(const std::vector<float>& keys);
std::vector<unsigned> reference_order(const std::vector<int>& keys);
std::vector<unsigned> reference_lexicographic(const std::vector<std::vector<int>>& key_columns,
                                              size_t rows);

std::vector<float> reference_gather(const std::vector<float>& column,
                                    const std::vector<unsigned>& order);
std::vector<double> reference_running_totals(const std::vector<float>& column,
                                             const std::vector<unsigned>& order);
