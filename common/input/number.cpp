#include "input/number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <type_traits>

namespace course::input {
namespace {

// Below this, T holds every whole number.
template <class T>
constexpr T first_gap = static_cast<T>(uint64_t{1} << std::numeric_limits<T>::digits);

std::string all_digits_of(double whole_number) {
  char digits[std::numeric_limits<double>::max_exponent10 + 3];
  return {digits,
          std::to_chars(digits, std::end(digits), whole_number, std::chars_format::fixed, 0).ptr};
}

template <class T>
Fit real_from(std::string_view plain, T& result) {
  if (std::from_chars(plain.data(), plain.data() + plain.size(), result).ec != std::errc{}) {
    // from_chars does not say which end of the range was passed.
    result = static_cast<T>(std::strtod(std::string(plain).c_str(), nullptr));
    if (std::abs(result) > 1) return Fit::overflows;
    return result == 0 ? Fit::changed : Fit::fine;
  }
  const bool is_large_whole = std::abs(result) >= first_gap<T> &&
                              plain.find_first_not_of("-0123456789") == std::string_view::npos;
  const bool changed = is_large_whole && Decimal(plain) != Decimal(all_digits_of(result));
  return changed ? Fit::changed : Fit::fine;
}

template <class T>
Fit real_from(double value, T& result) {
  result = static_cast<T>(value);
  if (result == value || std::isnan(value)) return Fit::fine;
  if (std::isinf(result)) return Fit::overflows;
  return result == 0 || value == std::trunc(value) ? Fit::changed : Fit::fine;
}

template <class T>
Fit integer_from(std::string_view plain, T& result) {
  const auto parses = [&](std::string_view text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result);
    return error == std::errc{} && end == text.data() + text.size();
  };
  if (parses(plain)) return Fit::fine;
  if (plain == "nan") return Fit::not_allowed;

  Decimal exact(plain);  // 12.0 and 1e3 are whole too
  if (exact.exponent < std::ssize(exact.digits)) return Fit::not_allowed;
  if (exact.exponent > std::numeric_limits<T>::digits10 + 1) return Fit::not_allowed;
  exact.digits.resize(exact.exponent, '0');
  return parses((exact.sign < 0 ? "-0" : "0") + exact.digits) ? Fit::fine : Fit::not_allowed;
}

template <class T>
Fit integer_from(double value, T& result) {
  constexpr auto past_largest = static_cast<double>(uint64_t{1} << std::numeric_limits<T>::digits);
  if (value != std::trunc(value)) return Fit::not_allowed;
  if (value < std::numeric_limits<T>::min() || value >= past_largest) return Fit::not_allowed;
  result = static_cast<T>(value);
  return Fit::fine;
}

}  // namespace

std::string number_text(const Number& number) {
  if (const auto* plain = std::get_if<std::string_view>(&number)) return std::string(*plain);
  char text[32];
  return {text, std::to_chars(text, std::end(text), std::get<double>(number)).ptr};
}

template <class T>
Fit convert(const Number& number, T& result) {
  const auto convert_value = [&](auto value) {
    if constexpr (std::is_integral_v<T>) {
      return integer_from(value, result);
    } else {
      return real_from(value, result);
    }
  };
  return std::visit(convert_value, number);
}

template Fit convert(const Number&, float&);
template Fit convert(const Number&, double&);
template Fit convert(const Number&, int32_t&);
template Fit convert(const Number&, uint32_t&);
template Fit convert(const Number&, int64_t&);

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
