// The benchmark's inputs: the same four distributions, whatever the chapter.
#pragma once

#include <array>

#include "harness/random.hpp"

namespace course {

enum class Distribution : uint8_t { uniform, skewed, sorted, equal };

inline constexpr std::array all_distributions = {Distribution::uniform, Distribution::skewed,
                                                 Distribution::sorted, Distribution::equal};

inline const char* name_of(Distribution distribution) {
  constexpr std::array names = {"uniform", "skewed", "sorted", "all equal"};
  return names[static_cast<size_t>(distribution)];
}

struct Data {
  size_t size;
  Distribution distribution;
  Random random;

  // `size` values from `low` to `high`, both included.
  template <typename T>
  std::vector<T> values(T low, T high) {
    const double span = static_cast<double>(high) - low + (std::is_integral_v<T> ? 1 : 0);
    std::vector<T> drawn(size);
    for (size_t index = 0; index < size; ++index) {
      drawn[index] = static_cast<T>(low + static_cast<T>(span * share_of_span(index)));
    }
    return drawn;
  }

 private:
  // At least 0, and less than 1.
  double share_of_span(size_t index) {
    if (distribution == Distribution::equal) return 0.75;
    if (distribution == Distribution::sorted) return static_cast<double>(index) / size;
    const double share = random.between(0.0, 1.0);
    if (distribution == Distribution::uniform) return share;
    // The eighth power puts half of the values into the lowest 1/256 of the span.
    const double fourth_power = (share * share) * (share * share);
    return fourth_power * fourth_power;
  }
};

}  // namespace course
