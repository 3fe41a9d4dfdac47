#include <emu/narrow_float.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace emu {

uint16_t to_narrow(Narrow format, double value, int mode) noexcept {
  if (std::isnan(value)) return 0x7fff;
  const bool is_half = format == Narrow::half;
  const int fraction_bits = is_half ? 10 : 7;
  const int least_exponent = is_half ? -14 : -126;
  const uint32_t infinity = is_half ? 0x7c00 : 0x7f80;
  const uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isinf(value)) return sign | infinity;

  const int exponent = std::max(std::ilogb(value), least_exponent);
  const double scaled = std::ldexp(std::fabs(value), fraction_bits - exponent);
  const bool away_from_zero = mode == (sign != 0 ? FE_DOWNWARD : FE_UPWARD);
  const double whole = mode == FE_TONEAREST ? std::nearbyint(scaled)
                       : away_from_zero     ? std::ceil(scaled)
                                            : std::floor(scaled);
  // The leading 1 of a normal number carries into the exponent's field.
  const uint32_t bits = ((exponent - least_exponent) << fraction_bits) + static_cast<int>(whole);
  return sign | std::min(bits, mode == FE_TONEAREST || away_from_zero ? infinity : infinity - 1);
}

float from_narrow(Narrow format, uint16_t bits) noexcept {
  if (format == Narrow::bfloat16) return std::bit_cast<float>(uint32_t{bits} << 16);
  const uint32_t magnitude = bits & 0x7fffU;
  if (magnitude > 0x7c00) return std::bit_cast<float>(0x7fff'ffffU);
  // In a float's fields, the number is too small by the difference of the two biases.
  const float size =
      magnitude == 0x7c00 ? INFINITY : std::bit_cast<float>(magnitude << 13) * 0x1p112F;
  return magnitude == bits ? size : -size;
}

// The product is exact. What the sum loses only matters for breaking a tie.
double narrow_fused(double x, double y, double z) noexcept {
  const double product = x * y;
  const double sum = product + z;
  const double z_in_sum = sum - product;
  const double lost = (product - (sum - z_in_sum)) + (z - z_in_sum);
  if (lost == 0 || !std::isfinite(sum) || (std::bit_cast<uint64_t>(sum) & 1) != 0) return sum;
  return std::nextafter(sum, lost * INFINITY);
}

}  // namespace emu
