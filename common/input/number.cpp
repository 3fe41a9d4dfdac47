#include "input/number.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <tuple>

#include "base/text.hpp"

namespace course::input {
namespace {

// Below this, T holds every whole number.
template <class T>
constexpr T exact_integer_limit = static_cast<T>(uint64_t{1} << std::numeric_limits<T>::digits);

template <class T>
Conversion real_from(std::string_view plain, T& result) {
  if (std::from_chars(plain.data(), plain.data() + plain.size(), result).ec != std::errc{}) {
    // from_chars does not say which end of the range was passed.
    result = static_cast<T>(std::strtod(std::string(plain).c_str(), nullptr));
    if (std::abs(result) > 1) return Conversion::overflows;
    return result == 0 ? Conversion::changed : Conversion::fine;
  }
  const bool is_large_whole = std::abs(result) >= exact_integer_limit<T> &&
                              plain.find_first_not_of("-0123456789") == std::string_view::npos;
  const bool changed =
      is_large_whole && Decimal(plain) != Decimal(fmt::format("{:.0f}", double{result}));
  return changed ? Conversion::changed : Conversion::fine;
}

template <class T>
Conversion real_from(double value, T& result) {
  result = static_cast<T>(value);
  if (result == value || std::isnan(value)) return Conversion::fine;
  if (std::isinf(result)) return Conversion::overflows;
  return result == 0 || value == std::trunc(value) ? Conversion::changed : Conversion::fine;
}

template <class T>
Conversion integer_from(std::string_view plain, T& result) {
  const auto parses = [&](std::string_view text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result);
    return error == std::errc{} && end == text.data() + text.size();
  };
  if (parses(plain)) return Conversion::fine;
  if (plain == "nan") return Conversion::not_allowed;

  Decimal exact(plain);  // 12.0 and 1e3 are whole too
  if (exact.exponent < std::ssize(exact.digits)) return Conversion::not_allowed;
  if (exact.exponent > std::numeric_limits<T>::digits10 + 1) return Conversion::not_allowed;
  exact.digits.resize(exact.exponent, '0');
  return parses((exact.sign < 0 ? "-0" : "0") + exact.digits) ? Conversion::fine
                                                              : Conversion::not_allowed;
}

template <class T>
Conversion integer_from(double value, T& result) {
  constexpr auto past_largest = static_cast<double>(uint64_t{1} << std::numeric_limits<T>::digits);
  if (value != std::trunc(value)) return Conversion::not_allowed;
  if (value < std::numeric_limits<T>::min() || value >= past_largest)
    return Conversion::not_allowed;
  result = static_cast<T>(value);
  return Conversion::fine;
}

}  // namespace

std::string number_text(const Number& number) {
  return std::visit([](auto value) { return fmt::format("{}", value); }, number);
}

template <class T>
Conversion convert(const Number& number, T& result) {
  const auto convert_value = [&](auto value) {
    if constexpr (std::is_integral_v<T>) {
      return integer_from(value, result);
    } else {
      return real_from(value, result);
    }
  };
  return std::visit(convert_value, number);
}

template Conversion convert(const Number&, float&);
template Conversion convert(const Number&, double&);
template Conversion convert(const Number&, int32_t&);
template Conversion convert(const Number&, uint32_t&);
template Conversion convert(const Number&, int64_t&);

Decimal::Decimal(std::string_view plain) : sign(plain.starts_with('-') ? -1 : 1) {
  if (sign < 0) plain.remove_prefix(1);
  if (plain == "inf") {
    exponent = std::numeric_limits<int64_t>::max();
    return;
  }
  if (const size_t e = plain.find('e'); e != std::string_view::npos) {
    std::from_chars(plain.data() + e + 1, plain.data() + plain.size(), exponent);
    plain = plain.substr(0, e);
  }
  digits = plain;
  const size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  const size_t leading_zeros = std::min(digits.find_first_not_of('0'), digits.size());
  exponent += static_cast<int64_t>(point) - static_cast<int64_t>(leading_zeros);
  digits.erase(0, leading_zeros);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.empty()) sign = exponent = 0;
}

bool Decimal::operator<(const Decimal& other) const {
  if (sign != other.sign) return sign < other.sign;
  const auto magnitude = std::tie(exponent, digits);
  const auto other_magnitude = std::tie(other.exponent, other.digits);
  return sign < 0 ? other_magnitude < magnitude : magnitude < other_magnitude;
}

}  // namespace course::input
