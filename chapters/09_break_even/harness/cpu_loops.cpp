#include "cpu_loops.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "steps.hpp"

namespace {

// A new record is rare, so the branch is predicted and no list waits for the one before it.
template <typename LengthOf>
LongestList first_longest(size_t lists, LengthOf length_of) {
  if (lists == 0) return {no_index, 0};
  LongestList longest{0, length_of(0)};
  for (size_t list = 1; list < lists; ++list) {
    if (length_of(list) > longest.length) [[unlikely]] {
      longest = {list, length_of(list)};
    }
  }
  return longest;
}

}  // namespace

// Four floats at a time, in the vector registers that every 64-bit processor has. With one running
// maximum, each comparison would wait for the last. A NaN fails the comparison, and so is skipped.
float cpu_max(std::span<const float> values) {
  using Floats = float __attribute__((vector_size(16)));
  constexpr size_t width = sizeof(Floats) / sizeof(float);
  constexpr size_t chains = 8;
  Floats best[chains];
  for (Floats& chain : best) chain = Floats{} - INFINITY;

  size_t next = 0;
  for (; next + chains * width <= values.size(); next += chains * width) {
#pragma GCC unroll 8
    for (size_t chain = 0; chain < chains; ++chain) {
      Floats loaded;
      std::memcpy(&loaded, &values[next + chain * width], sizeof loaded);
      best[chain] = loaded > best[chain] ? loaded : best[chain];
    }
  }

  float maximum = -INFINITY;
  for (const Floats& chain : best) {
    for (size_t lane = 0; lane < width; ++lane) maximum = std::max(maximum, chain[lane]);
  }
  for (; next < values.size(); ++next) maximum = std::max(maximum, values[next]);
  return maximum;
}

LongestList cpu_longest(std::span<const size_t> offsets) {
  return first_longest(offsets.size() - 1,
                       [&](size_t list) { return offsets[list + 1] - offsets[list]; });
}

LongestList cpu_longest(NestedLists lists) {
  return first_longest(lists.size(), [&](size_t list) { return lists[list].size(); });
}

void flatten(NestedLists lists, size_t* offsets) {
  size_t end = 0;
  *offsets = end;
  for (const std::vector<float>& list : lists) {
    end += list.size();
    *++offsets = end;
  }
}
