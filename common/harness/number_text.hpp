#pragma once

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <span>
#include <sstream>
#include <string>
#include <type_traits>

#include "base/text.hpp"

namespace course {

using sys::aligned_table;

// The arguments as a stream prints them. Instructors' cases call it; the course uses fmt::format.
template <typename... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

// The shortest text that reads back as the same number.
template <typename T>
std::string number_text(T value) {
  if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
    return std::to_string(static_cast<long long>(value));
  } else {
    char digits[32];
    const std::string shortest(digits, std::to_chars(digits, std::end(digits), value).ptr);
    return shortest == "-nan" ? "nan" : shortest;
  }
}

inline std::string decimals(double value, int digits) {
  return fmt::format("{:.{}f}", value, digits);
}

// The values with spaces between them, and the middle left out if there are more than `most`.
template <typename T>
std::string list_text(std::span<const T> values, size_t most = 24) {
  if (values.empty()) return "(none)";
  if (values.size() > most) {
    return fmt::format("{} ... {} ({} values)", list_text(values.first(most / 2)),
                       list_text(values.last(most / 4)), values.size());
  }
  std::string list;
  for (const T value : values) list += number_text(value) + ' ';
  list.pop_back();
  return list;
}

}  // namespace course
