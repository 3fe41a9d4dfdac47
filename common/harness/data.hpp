// The benchmark's inputs: the same five distributions, whatever the chapter.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "harness/random.hpp"

namespace course {

enum class Distribution : uint8_t { uniform, skewed, sorted, equal, normal };

inline constexpr std::array all_distributions = {Distribution::uniform, Distribution::skewed,
                                                 Distribution::sorted, Distribution::equal,
                                                 Distribution::normal};

inline const char* name_of(Distribution distribution) {
  constexpr std::array names = {"uniform", "skewed", "sorted", "all equal", "normal"};
  return names[static_cast<size_t>(distribution)];
}

struct Data {
  size_t size;
  Distribution distribution;
  Random random;

  // `size` values from `low` to `high`, both included.
  template <typename T>
  std::vector<T> values(T low, T high) {
    constexpr size_t piece = size_t{1} << 20;
    const double span = static_cast<double>(high) - low + (std::is_integral_v<T> ? 1 : 0);
    std::vector<T> drawn(size);
    sys::in_parallel((size + piece - 1) / piece, 0, [&](size_t number) {
      const size_t end = std::min(size, (number + 1) * piece);
      for (size_t index = number * piece; index < end; ++index) {
        drawn[index] = static_cast<T>(low + static_cast<T>(span * share_of_span(index)));
      }
    });
    random = random.after(draws_per_value() * size);
    return drawn;
  }

 private:
  size_t draws_per_value() const { return distribution == Distribution::normal ? 2 : 1; }

  // At least 0, and less than 1.
  double share_of_span(size_t index) const {
    if (distribution == Distribution::equal) return 0.75;
    if (distribution == Distribution::sorted) return static_cast<double>(index) / size;
    Random own = random.after(draws_per_value() * index);
    const double share = own.between(0.0, 1.0);
    if (distribution == Distribution::uniform) return share;
    if (distribution == Distribution::normal) {  // by Box and Muller's method
      const double radius = std::min(std::sqrt(-2 * std::log(1 - share)), 7.99);
      return 0.5 + radius * std::cos(own.between(0.0, 2 * std::numbers::pi)) / 16;
    }
    // The eighth power puts half of the values into the lowest 1/256 of the span.
    const double fourth_power = (share * share) * (share * share);
    return fourth_power * fourth_power;
  }
};

}  // namespace course
