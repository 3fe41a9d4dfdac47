// The 16 bits of CUDA's `half`, for code that is compiled without CUDA's headers. A call's array of
// them reaches the step as an array of `half`.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace course {

class Half {
 public:
  static constexpr double largest = 65504;
  static constexpr double rounding = 0x1p-11;  // the largest relative error, from 2^-14 upwards

  Half() = default;

  // The nearest half, and of two the even one.
  explicit Half(double value) : bits_(std::signbit(value) ? sign : 0) {
    const double size = std::abs(value);
    if (!(size < 0x1p16)) {
      bits_ |= std::isnan(value) ? not_a_number : infinity;
      return;
    }
    const int exponent = std::max(std::ilogb(size), least_exponent);
    // This counts the leading 1 too, which carries into the exponent's bits.
    const int steps = static_cast<int>(std::rint(size * power_of_two(fraction_bits - exponent)));
    bits_ |= ((exponent - least_exponent) << fraction_bits) + steps;
  }

  // NOLINTNEXTLINE(google-explicit-constructor): it is exact, as from a float to a double
  operator float() const {
    const int size = bits_ & ~sign;
    const int binade = std::max(size >> fraction_bits, 1) - 1;
    float value = static_cast<float>(size - (binade << fraction_bits)) *
                  power_of_two(binade + least_exponent - fraction_bits);
    if (size >= infinity) value = size == infinity ? INFINITY : NAN;
    return (bits_ & sign) != 0 ? -value : value;
  }

 private:
  static constexpr int fraction_bits = 10;
  static constexpr int least_exponent = -14;
  static constexpr int sign = 0x8000;
  static constexpr int infinity = 0x7c00;
  static constexpr int not_a_number = 0x7fff;

  static float power_of_two(int exponent) { return std::bit_cast<float>((exponent + 127) << 23); }

  uint16_t bits_ = 0;
};

template <typename T>
std::vector<Half> to_halves(const std::vector<T>& values) {
  return std::vector<Half>(values.begin(), values.end());
}

}  // namespace course
