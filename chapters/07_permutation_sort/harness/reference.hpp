#pragma once

#include <cstddef>
#include <vector>

// Key is float or int.
template <typename Key>
std::vector<unsigned> reference_order(const std::vector<Key>& keys);

std::vector<unsigned> reference_lexicographic(const std::vector<std::vector<int>>& key_columns,
                                              size_t rows);

std::vector<float> reference_gather(const std::vector<float>& column,
                                    const std::vector<unsigned>& order);
std::vector<double> reference_running_totals(const std::vector<float>& column,
                                             const std::vector<unsigned>& order);
