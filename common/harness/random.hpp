#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace course {

// SplitMix64. The standard distributions differ between libraries, and a seed must replay a
// failure on any machine.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += increment;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

  // The generator as it would be after so many calls of bits().
  Random after(uint64_t draws) const { return Random(state_ + draws * increment); }

  // An independent sequence for each `name`.
  Random branch(std::string_view name) const {
    Random branched = *this;
    for (const char letter : name) branched.state_ = branched.bits() + static_cast<uint8_t>(letter);
    return branched;
  }

  // From 0 to `bound` - 1; 0 if there is no such number.
  size_t below(size_t bound) { return bound == 0 ? 0 : bits() % bound; }

  // Both ends included.
  template <typename T>
  T between(T low, T high) {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53));
    } else {
      const uint64_t span = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
      const uint64_t drawn = static_cast<uint64_t>(low) + (span == 0 ? bits() : bits() % span);
      return static_cast<T>(drawn);
    }
  }

  template <typename T>
  std::vector<T> values(size_t count, T low, T high) {
    std::vector<T> drawn(count);
    for (T& value : drawn) value = between(low, high);
    return drawn;
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr uint64_t increment = 0x9e3779b97f4a7c15;

  uint64_t state_;
};

// Short enough to type.
uint64_t fresh_seed();

}  // namespace course
