// The CPU's side of the race: what a careful programmer would write for one core.
// They are compiled apart from the code that times them, so no call can be optimised away.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "reference.hpp"

using NestedLists = std::span<const std::vector<float>>;

float cpu_max(std::span<const float> values);
LongestList cpu_longest(std::span<const size_t> offsets);
LongestList cpu_longest(NestedLists lists);

// The least that must be done before a GPU can see the lists: write their size() + 1 offsets.
void flatten(NestedLists lists, size_t* offsets);
