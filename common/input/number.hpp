// Converts a file's numbers to the type that a chapter computes in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace course::input {

// A double that is exactly the file's value, or else the value in digits, from plain_number().
using Number = std::variant<double, std::string_view>;

std::string number_text(const Number& number);

enum class Conversion {
  fine,         // exact, or a fraction rounded to the nearest float or double
  changed,      // a whole number became another, or a tiny number became 0
  overflows,    // a float or double
  not_allowed,  // for an integer type: a fraction, or out of its range
};

// For float, double, int32_t, uint32_t and int64_t.
template <class T>
Conversion convert(const Number& number, T& result);

// The exact value of a plain number other than NaN: sign * 0.digits * 10^exponent.
struct Decimal {
  explicit Decimal(std::string_view plain);

  bool operator==(const Decimal&) const = default;
  bool operator<(const Decimal& other) const;

  int sign = 0;
  int64_t exponent = 0;
  std::string digits;  // neither end is a 0
};

}  // namespace course::input
